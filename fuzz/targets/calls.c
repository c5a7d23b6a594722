// Calls the C API in an order, and with arguments, that are read from the fuzzer's bytes.

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "zapgames.h"

typedef struct {
    const unsigned char *next, *end;
} Script;

typedef struct {
    zap_bowling *bowling;
    zap_river *river;
    zap_turtles *turtles;
    zap_ballsort_solver *ball_solver;
    zap_c4_solver *c4_solver;
    int rows, columns;
    void *grid;  // of exactly that size, so that the sanitizer sees any step outside it
} State;

static int byte(Script *script) {
    return script->next < script->end ? *script->next++ : 0;
}

// Mostly small, sometimes extreme.
static int number(Script *script) {
    const int extremes[] = {INT_MIN, INT_MAX, -1, 97, 800, 4097, 10000, -400};
    const int value = byte(script);
    return value < 240 ? value % 24 - 2 : extremes[value % 8];
}

static const char *text(Script *script, size_t *length) {
    const size_t wanted = byte(script), left = script->end - script->next;
    *length = wanted < left ? wanted : left;
    return (const char *)(script->next += *length) - *length;
}

static void call_on_grid(Script *script, State *state, int call) {
    const int a = number(script), b = number(script), rows = state->rows, columns = state->columns;
    const char piece = "XO. *"[byte(script) % 5];
    void *grid = state->grid;
    zap_ballsort_solution solution;
    zap_c4_move best;
    int scores[24];
    switch (call) {
    case 0:
        free(grid);
        state->rows = a > 24 ? 24 : a;
        state->columns = b > 24 ? 24 : b;
        state->grid = a > 0 && b > 0 ? calloc(state->rows, state->columns) : NULL;
        break;
    case 1: zap_ballsort_deal(rows, columns, grid, a, NULL); break;
    case 2: down_possible(rows, columns, grid, a, b); break;
    case 3: check(rows, columns, grid) ? game_field(rows, columns, grid) : generator(rows, columns, grid); break;
    case 4: initialize_board(rows, columns, grid); break;
    case 5: check_win(rows, columns, grid, drop_piece(rows, columns, grid, a, piece), b, piece); break;
    case 6: is_valid_move(rows, columns, grid, a) + is_board_full(rows, columns, grid) ? print_board(rows, columns, grid) : (void)0; break;
    case 7: zap_ballsort_solve(state->ball_solver, rows, columns, grid, 1, &solution, NULL); break;
    case 8: zap_c4_best_move(state->c4_solver, rows, columns, grid, piece, 1, &best, NULL); break;
    case 9: zap_c4_column_scores(state->c4_solver, rows, columns, grid, piece, 1, scores, NULL); break;
    case 10: zap_c4_opponent_move(state->c4_solver, rows, columns, grid, piece, 1, a, b, scores, NULL); break;
    }
}

static void new_river(Script *script, State *state) {
    zap_river_settings settings = zap_river_defaults();
    int *fields[] = {&settings.width, &settings.lane_height, &settings.goal_height, &settings.log_length,
                     &settings.pause_steps, &settings.lanes[0].speed, &settings.lanes[3].logs, &settings.lanes[4].logs};
    for (int changed = byte(script), i = 0; i < 8; i++) {
        *fields[i] = changed >> i & 1 ? number(script) : *fields[i];
    }
    zap_river_free(state->river);
    state->river = zap_river_new(&settings, NULL);
}

static void draw_all(Script *script, State *state) {
    zap_canvas canvas = {NULL, number(script) % 100, number(script) % 100, number(script), byte(script) % 2};
    canvas.cells = canvas.width > 0 && canvas.height > 0 ? malloc(sizeof(zap_cell) * canvas.width * canvas.height) : NULL;
    zap_bowling_draw(state->bowling, canvas, NULL);
    zap_river_draw(state->river, canvas, NULL);
    zap_turtles_draw(state->turtles, canvas, NULL);
    free(canvas.cells);
}

static void call_on_handles(Script *script, State *state, int call) {
    const int a = number(script), b = number(script);
    size_t length;
    const char *file;
    zap_error error;
    switch (call) {
    case 0:
        file = text(script, &length);
        zap_bowling_free(state->bowling);
        state->bowling = zap_bowling_parse(file, length, a, &error);
        break;
    case 1:
        file = text(script, &length);
        zap_turtles_free(state->turtles);
        state->turtles = zap_turtles_parse(file, length, &error);
        break;
    case 2: new_river(script, state); break;
    case 3: draw_all(script, state); break;
    case 4: zap_bowling_launch(state->bowling, (zap_launch){a, b}, &error); break;
    case 5: zap_bowling_object(state->bowling, a, b) ? zap_bowling_best(state->bowling, NULL) : 0; break;
    case 6: zap_river_log_at(state->river, a, b) < 0 ? zap_river_jump(state->river) : zap_river_fate(state->river, a); break;
    case 7: zap_turtles_restart(state->turtles, zap_turtles_turtle(state->turtles, a, NULL)); break;
    case 8:
        for (int step = 0; step < a % 50; step++) {
            zap_bowling_step(state->bowling, NULL);
            zap_river_step(state->river);
            zap_turtles_step(state->turtles, NULL);
        }
    }
}

void make_calls(const unsigned char *bytes, size_t length) {
    const char field[] = "4 4 5 1 2 * 2 3 - 4 4 9 3 2 + 1 4 *", body[] = "0 0 9 4 2 2 1000 1000 0 0 0 9 9 9 5 5 45 255 0 0";
    Script script = {bytes, bytes + length};
    State state = {
        .bowling = zap_bowling_parse(field, sizeof field - 1, ZAP_BLAST_LINES, NULL),
        .river = zap_river_new(NULL, NULL),
        .turtles = zap_turtles_parse(body, sizeof body - 1, NULL),
        .ball_solver = zap_ballsort_solver_new(1 << 20, NULL),
        .c4_solver = zap_c4_solver_new(1 << 20, 1, true, NULL),
    };
    while (script.next < script.end) {
        const int call = byte(&script) % 20;
        call < 11 ? call_on_grid(&script, &state, call) : call_on_handles(&script, &state, call - 11);
    }
    zap_bowling_free(state.bowling);
    zap_river_free(state.river);
    zap_turtles_free(state.turtles);
    zap_ballsort_solver_free(state.ball_solver);
    zap_c4_solver_free(state.c4_solver);
    free(state.grid);
}
