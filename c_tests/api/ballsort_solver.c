// zap_ballsort_solver.h

#include "ballsortpuzzle.h"
#include "expect.h"
#include "zap_ballsort.h"
#include "zap_ballsort_solver.h"

static void play(int rows, int columns, char field[rows][columns], zap_ballsort_solution found) {
    for (size_t i = 0; i < found.count; i++)
        down_possible(rows, columns, field, found.moves[i].from, found.moves[i].to);
}

static void shortest_moves_replay(zap_ballsort_solver *solver) {
    char field[4][4] = {{'@', '*', ' ', ' '}, {'*', '@', ' ', ' '}, {'@', '*', ' ', ' '}, {'*', '@', ' ', ' '}};
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_solve(solver, 4, 4, field, 0, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_SHORTEST && found.count == 8);
    play(4, 4, field, found);
    EXPECT(check(4, 4, field));
    EXPECT(zap_ballsort_solve(solver, 4, 4, field, 0, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_SHORTEST && found.count == 0 && found.moves == NULL);
}

static void pours_replay(void) {
    char field[4][6];
    memcpy(field, "BC D B" "AD A D" "BC A C" "BA C D", sizeof field);
    EXPECT_ERROR(zap_ballsort_pour(4, 6, field, 1, 2, &error), ZAP_BAD_INPUT, "full");
    EXPECT_ERROR(zap_ballsort_pour(4, 6, field, 0, 3, &error), ZAP_BAD_INPUT, "no such");
    zap_ballsort_solver *solver = zap_ballsort_pour_solver_new(0, NULL);
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_solve(solver, 4, 6, field, 0, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_SHORTEST && found.count == 12);
    for (size_t i = 0; i < found.count; i++)
        EXPECT(zap_ballsort_pour(4, 6, field, found.moves[i].from, found.moves[i].to, NULL) == ZAP_OK);
    EXPECT(check(4, 6, field));
    zap_ballsort_solver_free(solver);
}

static void a_dead_end_is_named(zap_ballsort_solver *solver) {
    char field[2][2] = {{'@', '*'}, {'*', '@'}};
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_solve(solver, 2, 2, field, 0, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_UNSOLVABLE && found.count == 0 && found.moves == NULL);
}

static void the_time_limit_ends_a_search(zap_ballsort_solver *solver) {
    char field[30][96];
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_deal(30, 96, field, 1, NULL) == ZAP_OK);
    EXPECT(zap_ballsort_solve(solver, 30, 96, field, 1, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_UNKNOWN || found.verdict == ZAP_BALLSORT_UNPROVEN);
}

static void hints_reach_the_end_in_little_memory(void) {
    char field[6][12];
    zap_ballsort_solver *solver = zap_ballsort_solver_new(100000, NULL);
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_deal(6, 12, field, 1, NULL) == ZAP_OK);
    EXPECT(zap_ballsort_solve(solver, 6, 12, field, 0, &found, NULL) == ZAP_OK);
    EXPECT(found.verdict == ZAP_BALLSORT_UNPROVEN);
    for (size_t left = found.count; left > 0 && found.count > 0; left--) {
        down_possible(6, 12, field, found.moves[0].from, found.moves[0].to);
        zap_ballsort_solve(solver, 6, 12, field, 0, &found, NULL);
    }
    EXPECT(check(6, 12, field));
    zap_ballsort_solver_free(solver);
}

static void bad_calls_change_nothing(zap_ballsort_solver *solver) {
    char good[2][3] = {{'@', '*', ' '}, {'*', '@', ' '}}, uneven[2][3] = {{'@', '*', ' '}, {'*', '*', ' '}}, floating[2][3] = {{'@', '*', '*'}, {' ', '@', ' '}};
    zap_ballsort_solution found;
    EXPECT(zap_ballsort_solve(solver, 2, 3, good, 0, &found, NULL) == ZAP_OK);
    EXPECT_ERROR(zap_ballsort_solve(solver, 2, 3, uneven, 0, &found, &error), ZAP_BAD_INPUT,
                 "3 of `*`");
    EXPECT_ERROR(zap_ballsort_solve(solver, 2, 3, floating, 0, &found, &error), ZAP_BAD_INPUT,
                 "tube 1");
    EXPECT_ERROR(zap_ballsort_solve(solver, hidden_int(-2), 3, good, 0, &found, &error),
                 ZAP_BAD_ARGUMENT, "below 1");
    EXPECT_ERROR(zap_ballsort_solve(solver, 2, 3, hidden_null(), 0, &found, &error),
                 ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_ballsort_solve(NULL, 2, 3, good, 0, &found, &error), ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_ballsort_solve(solver, 2, 3, good, 0, NULL, &error), ZAP_BAD_ARGUMENT, "null");
    play(2, 3, good, found);
    EXPECT(check(2, 3, good));
}

int main(void) {
    zap_error error;
    zap_ballsort_solver *solver = zap_ballsort_solver_new(0, &error);
    EXPECT(solver && error.status == ZAP_OK);
    shortest_moves_replay(solver);
    pours_replay();
    a_dead_end_is_named(solver);
    the_time_limit_ends_a_search(solver);
    hints_reach_the_end_in_little_memory();
    bad_calls_change_nothing(solver);
    zap_ballsort_solver_free(solver);
    zap_ballsort_solver_free(NULL);
    return summary();
}
