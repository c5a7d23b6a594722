// A caller with curses and signal handlers of its own, for the tests on a pseudo-terminal.

#define _POSIX_C_SOURCE 200809L

#include <curses.h>
#include <signal.h>
#include <string.h>

#include "zapgames.h"

static volatile sig_atomic_t caught;

static void count(int number) {
    caught += number == SIGINT;
}

static int with_handlers(void) {
    const struct sigaction mine = {.sa_handler = count};
    sigaction(SIGINT, &mine, NULL);
    ball_sort_puzzle();
    struct sigaction interrupt, terminate;
    sigaction(SIGINT, NULL, &interrupt);
    sigaction(SIGTERM, NULL, &terminate);
    printf("caught %d, kept %d\n", caught, interrupt.sa_handler == count && terminate.sa_handler == SIG_DFL);
    return 0;
}

// `when` says where the game comes: before the session, inside it, or after an endwin().
static int with_session(const char *when) {
    if (strcmp(when, "before") == 0) {
        ball_sort_puzzle();
    }
    initscr();
    cbreak();
    if (strcmp(when, "raw") == 0) {
        raw();
    }
    start_color();
    init_pair(1, COLOR_RED, COLOR_BLACK);
    attron(COLOR_PAIR(1));
    addstr("Mine, in red\n");
    attroff(COLOR_PAIR(1));
    refresh();
    if (strcmp(when, "after") == 0) {
        endwin();
    }
    if (strcmp(when, "before") != 0) {
        ball_sort_puzzle();
    }
    refresh();

    char board[1][2] = {{'.', 'X'}}, field[1][1] = {{'*'}};
    print_board(1, 2, board);
    game_field(1, 1, field);
    addstr("Press a key");
    const int key = getch();
    endwin();
    return key != 'k';
}

static int other_games(void) {
    const char *field = "2 2 1 1 2 7", *body = "0 0 9 9 1000 1000 0 0 0 255 0 0";
    zap_bowling *bowling = zap_bowling_parse(field, strlen(field), ZAP_BLAST_LINES, NULL);
    zap_river *river = zap_river_new(NULL, NULL);
    zap_turtles *turtles = zap_turtles_parse(body, strlen(body), NULL);
    const bool failed = zap_c4_play(6, 7, ZAP_C4_HUMAN, NULL) || zap_bowling_play(bowling, NULL) ||
                        zap_river_play(river, NULL) || zap_turtles_play(turtles, NULL) ||
                        zap_ballsort_play(4, 7, true, NULL);
    zap_bowling_free(bowling);
    zap_river_free(river);
    zap_turtles_free(turtles);
    return failed;
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "inside";
    return strcmp(mode, "handlers") == 0 ? with_handlers()
           : strcmp(mode, "others") == 0 ? other_games()
                                         : with_session(mode);
}
