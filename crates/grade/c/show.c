/* Starts the part of a student's program that the teacher marks by eye. SHOW says which.
 *
 * The part is reached as in the student's own program, from the function that FROM names, so that
 * curses and its colours are set up as the student meant.
 *
 * This file is linked first, so its functions take the place of any with the same name. */
#define _GNU_SOURCE
#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

#define OPTIONAL __attribute__((weak))

OPTIONAL int __real_main(int argc, char **argv);
OPTIONAL void zap_student_generator(int rows, int cols, void *field);
OPTIONAL void zap_student_initialize_board(int rows, int cols, void *board);
OPTIONAL void zap_student_ball_sort_puzzle(void *, void *, void *);
OPTIONAL void zap_student_game_field(int rows, int cols, void *field);
OPTIONAL void zap_student_print_board(int rows, int cols, void *board);

static bool in_ball_sort;

static bool showing(const char *part) { return !strcmp(getenv("SHOW"), part); }
static bool starting_from(const char *function) { return !strcmp(getenv("FROM"), function); }

/* Tells the grader that the menus are over. */
static void start_game(void) {
    FILE *marker = fopen("started", "w");
    if (marker) fclose(marker);
}

/* Deals a field that the moves 1>3, 2>1 and 3>2 win, in the symbols that the student's code uses. */
void generator(int rows, int cols, char field[rows][cols]) {
    char symbols[256] = "";
    memset(field, ' ', (size_t)(rows * cols));
    if (zap_student_generator && getenv("OWN_SYMBOLS")) zap_student_generator(rows, cols, field);
    size_t count = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (field[row][col] != ' ' && !strchr(symbols, field[row][col])) symbols[count++] = field[row][col];
    if (count < 2) strcpy(symbols, "*@+^#$%&");
    count = strlen(symbols);

    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            field[row][col] = col == 2 || col == 3 ? ' ' : symbols[(size_t)(col < 2 ? col : col - 2) % count];
    if (cols > 1) {
        field[0][0] = symbols[1];
        field[0][1] = symbols[0];
    }
    if (in_ball_sort && showing("ball_sort_puzzle")) start_game();
}

void initialize_board(int rows, int cols, void *board) {
    if (zap_student_initialize_board) zap_student_initialize_board(rows, cols, board);
    if (showing("main")) start_game();
}

/* Many a main plays Ball Sort first, and Connect Four after it. Some pass it a size and a field. */
void ball_sort_puzzle(void *first, void *second, void *third) {
    in_ball_sort = showing("ball_sort_puzzle") || showing("game_field");
    if (in_ball_sort && zap_student_ball_sort_puzzle) zap_student_ball_sort_puzzle(first, second, third);
}

/* Shows one call on an empty screen, and ends the program. */
static void draw_once(void (*draw)(int, int, void *), int rows, int cols, void *cells) {
    fflush(stdout);
    if (stdscr && !isendwin()) {
        clear();
        refresh();
    } else {
        system("clear");
    }
    start_game();
    draw(rows, cols, cells);
    fflush(stdout);
    if (stdscr && !isendwin()) refresh();
    _exit(0);
}

void game_field(int rows, int cols, void *given) {
    if (showing("game_field")) {
        char field[4][6];
        generator(4, 6, field);
        field[3][2] = field[0][0];
        field[0][0] = ' ';
        draw_once(zap_student_game_field, 4, 6, field);
    }
    if (in_ball_sort) start_game();
    if (zap_student_game_field) zap_student_game_field(rows, cols, given);
}

void print_board(int rows, int cols, void *given) {
    char board[] = "......X...XO...XOO..";
    if (showing("print_board")) draw_once(zap_student_print_board, 4, 5, board);
    if (zap_student_print_board) zap_student_print_board(rows, cols, given);
}

int __wrap_main(int argc, char **argv) {
    if (starting_from("main")) return __real_main ? __real_main(argc, argv) : 0;
    /* With no colours, because their pairs would be black on black. */
    if (getenv("OPEN_CURSES")) initscr();
    if (starting_from("ball_sort_puzzle")) ball_sort_puzzle(NULL, NULL, NULL);
    if (starting_from("game_field")) game_field(0, 0, NULL);
    if (starting_from("print_board")) print_board(0, 0, NULL);
    return 0;
}

/* The student's machine has the locale that the program names, and this one may not. */
char *__real_setlocale(int category, const char *name);
char *__wrap_setlocale(int category, const char *name) {
    char *set = __real_setlocale(category, name);
    return set ? set : __real_setlocale(category, "");
}

/* With no pauses and no other processes, a program that sleeps is waiting for a key. */
unsigned sleep(unsigned seconds) { return 0; }
int usleep(useconds_t microseconds) { return 0; }
int nanosleep(const struct timespec *time, struct timespec *left) { return 0; }
int napms(int milliseconds) { return 0; }

int __real_poll(struct pollfd *files, nfds_t count, int time);
int __wrap_poll(struct pollfd *files, nfds_t count, int time) { return count ? __real_poll(files, count, time) : 0; }
int __real_select(int count, fd_set *in, fd_set *out, fd_set *bad, struct timeval *time);
int __wrap_select(int count, fd_set *in, fd_set *out, fd_set *bad, struct timeval *time) {
    return count ? __real_select(count, in, out, bad, time) : 0;
}

pid_t fork(void) {
    errno = EAGAIN;
    return -1;
}

int system(const char *command) {
    static const char erase[] = "\033[H\033[2J";
    return command && strstr(command, "clear") && write(STDOUT_FILENO, erase, sizeof erase - 1) < 0;
}
