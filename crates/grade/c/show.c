/* Starts the part of a student's program that the teacher marks by eye. SHOW says which.
 *
 * This file is linked first, so its functions take the place of any with the same name. */
#define _GNU_SOURCE
#include <curses.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPTIONAL __attribute__((weak))

OPTIONAL int __real_main(int argc, char **argv);
OPTIONAL void zap_student_generator(int rows, int cols, void *field);
OPTIONAL void zap_student_initialize_board(int rows, int cols, void *board);
OPTIONAL void zap_student_ball_sort_puzzle(void);
OPTIONAL void game_field(int rows, int cols, void *field);
OPTIONAL void print_board(int rows, int cols, const void *board);

static bool showing(const char *part) { return !strcmp(getenv("SHOW"), part); }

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
    if (showing("ball_sort_puzzle")) start_game();
}

void initialize_board(int rows, int cols, void *board) {
    if (zap_student_initialize_board) zap_student_initialize_board(rows, cols, board);
    start_game();
}

/* Many a main plays Ball Sort first, and Connect Four after it. */
void ball_sort_puzzle(void) {}

static void draw_once(void) {
    if (getenv("OPEN_CURSES")) {
        initscr();
        start_color();
    }
    char field[4][6];
    if (showing("game_field") && game_field) {
        generator(4, 6, field);
        field[3][2] = field[0][0];
        field[0][0] = ' ';
        game_field(4, 6, field);
    }
    if (showing("print_board") && print_board) print_board(4, 5, "......X...XO...XOO..");
    if (getenv("OPEN_CURSES")) refresh();
}

int __wrap_main(int argc, char **argv) {
    if (showing("main")) return __real_main ? __real_main(argc, argv) : 0;
    if (showing("ball_sort_puzzle") && zap_student_ball_sort_puzzle) zap_student_ball_sort_puzzle();
    else draw_once();
    return 0;
}

/* With no pauses and no other processes, a program that sleeps is waiting for a key. */
unsigned sleep(unsigned seconds) { return 0; }
int usleep(useconds_t microseconds) { return 0; }
int nanosleep(const struct timespec *time, struct timespec *left) { return 0; }
int napms(int milliseconds) { return 0; }

pid_t fork(void) {
    errno = EAGAIN;
    return -1;
}

int system(const char *command) {
    static const char erase[] = "\033[H\033[2J";
    return command && strstr(command, "clear") && write(STDOUT_FILENO, erase, sizeof erase - 1) < 0;
}
