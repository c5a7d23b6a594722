/* Starts the part of a student's program that the teacher marks by eye. SHOW says which.
 *
 * The part is reached as in the student's own program, from the function that FROM names, so that
 * curses and its colours are set up as the student meant. recording/log.rs reads what is noted here.
 *
 * The functions here take the place of the student's, whose NAME becomes zap_student_NAME. */
#include "stage.c"

#include <sys/mman.h>

#include "slips.c"
#include "waiting.c"

/* Whatever parameters the student gave a function, it gets those that its caller passed. */
#define PARAMETERS long rows, long cols, long cells, long fourth, long fifth, long sixth
#define ARGUMENTS rows, cols, cells, fourth, fifth, sixth
#define STUDENT(name) __attribute__((weak)) long zap_student_##name()
#define PASS_ON(name) (zap_student_##name ? zap_student_##name(ARGUMENTS) : 0)

STUDENT(generator);
STUDENT(down_possible);
STUDENT(check);
STUDENT(game_field);
STUDENT(ball_sort_puzzle);
STUDENT(initialize_board);
STUDENT(print_board);
STUDENT(is_valid_move);
STUDENT(drop_piece);
STUDENT(check_win);

enum { LONGEST_SIDE = 40, LOWEST_ADDRESS = 1 << 16, MAX_NOTES = 5000, MAX_SKIPS = 100 };

typedef long Draw();

static bool in_ball_sort;

static bool showing(const char *part) { return !strcmp(getenv("SHOW"), part); }
static bool starting_from(const char *function) { return !strcmp(getenv("FROM"), function); }
static bool playing_ball_sort(void) { return in_ball_sort && showing("ball_sort_puzzle"); }
static bool playing_connect_four(void) { return showing("main"); }

static int note_count;

/* A game that hangs must not fill the log. */
static void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (*format && note_count++ < MAX_NOTES) vdprintf(LOG, format, arguments);
    va_end(arguments);
}

/* Notes an array of the game, if it differs from the last. */
static void note_board(int rows, int cols, long address) {
    static char last[4 * LONGEST_SIDE * LONGEST_SIDE + 16], text[sizeof last];
    /* A function with other parameters than the course's gives us no array. */
    if (rows < 1 || rows > LONGEST_SIDE || cols < 1 || cols > LONGEST_SIDE || address < LOWEST_ADDRESS) return;
    char *end = text + sprintf(text, "%d", cols);
    for (int cell = 0; cell < rows * cols; cell++) end += sprintf(end, " %d", ((unsigned char *)address)[cell]);
    if (!strcmp(text, last)) return;
    note("board@%s\n", strcpy(last, text));
    idling = 0;
}

/* Fills `field` by the student's generator, and gives its symbols, followed by others. */
static const char *own_symbols(int rows, int cols, char field[rows][cols]) {
    static char symbols[256];
    memset(symbols, 0, sizeof symbols);
    memset(field, NO_BALL, (size_t)(rows * cols));
    if (zap_student_generator && getenv("OWN_SYMBOLS")) zap_student_generator(rows, cols, field);
    int count = 0;
    unsigned deal = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            if (field[row][col] != NO_BALL && !strchr(symbols, field[row][col])) symbols[count++] = field[row][col];
            deal = deal * 1000003 + (unsigned char)field[row][col];
        }
    if (count > 1) note("dealt@%u\n", deal);
    for (const char *spare = "*@+^#$%&"; *spare; spare++)
        if (!strchr(symbols, *spare)) symbols[count++] = *spare;
    return symbols;
}

/* Deals the field that recording/script.rs wins. The third and fourth columns are blank. On top of
 * each other one lies a ball of the one before. */
static void deal(int rows, int cols, char field[rows][cols], const char *symbols, int kinds) {
    const int filled = cols > 4 ? cols - 2 : 2;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            const int own = col < 2 ? col : col - 2;
            const int symbol = row == 0 ? (own + filled - 1) % filled : own;
            field[row][col] = col == 2 || col == 3 ? NO_BALL : symbols[symbol % kinds];
        }
}

#include "drawing.c"

void generator(int rows, int cols, char field[rows][cols]) {
    const char *symbols = own_symbols(rows, cols, field);
    deal(rows, cols, field, symbols, (int)strlen(symbols));
    if (!showing("ball_sort_puzzle")) return;
    note("set_up@\n");
    if (in_ball_sort) note_board(rows, cols, (long)field);
}

void initialize_board(PARAMETERS) {
    PASS_ON(initialize_board);
    if (!playing_connect_four()) return;
    note("set_up@\n");
    note_board(rows, cols, cells);
}

/* Many a main plays Ball Sort first, and Connect Four after it. */
long ball_sort_puzzle(PARAMETERS) {
    static int skips;
    in_ball_sort = showing("ball_sort_puzzle") || showing("game_field");
    if (!in_ball_sort) {
        /* A loop around the game must not look like a hang. */
        if (++skips > MAX_SKIPS) _exit(0);
        if (playing_connect_four()) note("other_game@\n");
        return 0;
    }
    const int earlier_blocks = block_count;
    const long result = PASS_ON(ball_sort_puzzle);
    note_leak(earlier_blocks);
    note("returned@\n");
    return result;
}

/* Notes the array before a call and after it, while the call's game is the one that is played. */
#define WATCHED(name, is_played, ...)                \
    long name(PARAMETERS) {                          \
        if (!(is_played)) return PASS_ON(name);      \
        note_board(rows, cols, cells);               \
        note(__VA_ARGS__);                           \
        const long result = PASS_ON(name);           \
        note_board(rows, cols, cells);               \
        return result;                               \
    }

WATCHED(down_possible, playing_ball_sort(), "moved@%d %d\n", (int)fourth, (int)fifth)
WATCHED(check, playing_ball_sort(), "")
WATCHED(is_valid_move, playing_connect_four(), "tested@%d\n", (int)fourth)
WATCHED(drop_piece, playing_connect_four(), "moved@%d %d\n", (int)fourth, (char)fifth)
WATCHED(check_win, playing_connect_four(), "")

/* A game that looks for keys may draw the same in every frame. */
static void note_drawing(int rows, int cols, long cells) {
    static int noted_at = -1;
    note_board(rows, cols, cells);
    if (noted_at != note_count) note("drawn@\n");
    noted_at = note_count;
    if (idling) idling += IDLING_OF_DRAWING;
}

long game_field(PARAMETERS) {
    if (showing("game_field")) draw_sample_field();
    if (playing_ball_sort()) note_drawing(rows, cols, cells);
    return PASS_ON(game_field);
}

long print_board(PARAMETERS) {
    if (showing("print_board")) draw_sample_board();
    if (playing_connect_four()) note_drawing(rows, cols, cells);
    if (showing("ball_sort_puzzle")) note("other_game@\n");
    return PASS_ON(print_board);
}

int __wrap_main(int argc, char **argv) {
    if (starting_from("main")) {
        atexit(check_endwin);
        const int status = __real_main ? __real_main(argc, argv) : 0;
        note_leak(0);
        return status;
    }
    /* With no colours, because their pairs would be black on black. */
    if (getenv("OPEN_CURSES")) initscr();
    if (starting_from("ball_sort_puzzle")) ball_sort_puzzle(0, 0, 0, 0, 0, 0);
    if (starting_from("game_field")) draw_sample_field();
    if (starting_from("print_board")) draw_sample_board();
    return 0;
}

int system(const char *command) {
    static const char erase[] = "\033[H\033[2J";
    return command && strstr(command, "clear") && write(STDOUT_FILENO, erase, sizeof erase - 1) < 0;
}
