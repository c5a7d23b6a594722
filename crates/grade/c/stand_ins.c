/* For `zapgames try`: a function for each that the student has not written, on the autograder's
 * own rules. This file is linked last, so the student's functions take the place of these.
 *
 * PLAY is the statement that starts the game. */
#include "stage.c"

#include <stdarg.h>
#include <sys/random.h>

#include "board.c"
#include "model.c"

static const char symbols[] = "*@+^#$%&ABCDEFGHIJKLMNOPQRSTUVWYZ";

static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (in_curses()) {
        scrollok(stdscr, true);
        vw_printw(stdscr, format, arguments);
        refresh();
    } else {
        vprintf(format, arguments);
        fflush(stdout);
    }
    va_end(arguments);
}

/* False if the player quits, or input ends. */
static bool ask(const char *prompt, int cols, int *column) {
    for (;;) {
        char word[40];
        say("\n%s", prompt);
        const bool has_word = in_curses() ? echo(), getnstr(word, sizeof word - 1) == OK : scanf("%39s", word) == 1;
        if (!has_word || word[0] == 'q' || word[0] == 'Q') {
            say("\n");
            return false;
        }
        char *end;
        const long number = strtol(word, &end, 10);
        *column = (int)number;
        if (!*end && number >= 1 && number <= cols) return true;
        say("Type a number from 1 to %d, or q to quit.\n", cols);
    }
}

static Board new_board(int rows, int cols, char empty) {
    if (rows < 1 || cols < 1 || rows > MAX_CELLS / cols) {
        say("zapgames: our functions take 1 to %d cells, and were given %d by %d.\n", MAX_CELLS, rows, cols);
        exit(EXIT_FAILURE);
    }
    return board_empty((Size){rows, cols}, empty);
}

static Board load(int rows, int cols, const char *cells, char empty) {
    Board board = new_board(rows, cols, empty);
    memcpy(board.cells, cells, board_area(&board));
    return board;
}

static void store(const Board *board, char *cells) { memcpy(cells, board->cells, board_area(board)); }

static void draw(Board board) {
    const bool has_colour = getenv("COLOUR") && !in_curses();
    for (const char *next = board_drawing(&board); *next; next++) {
        const char *const coloured = "*@+^XO", *piece = has_colour ? strchr(coloured, *next) : NULL;
        if (piece)
            say("\033[1;3%cm%c\033[0m", "136213"[piece - coloured], *next);
        else
            say("%c", *next);
    }
}

/* Not rand(), which belongs to the student. */
static int random_below(int bound) {
    unsigned number = 0;
    getentropy(&number, sizeof number);
    return (int)(number % (unsigned)bound);
}

static Board shuffled_field(int rows, int cols) {
    Board field = new_board(rows, cols, NO_BALL);
    if (cols < 3) return field;
    const int first = random_below(cols);
    const int second = (first + 1 + random_below(cols - 1)) % cols;
    for (int ball = 0; ball < rows * (cols - 2); ball++) {
        int col, row;
        do {
            col = random_below(cols);
            row = random_below(rows);
        } while (col == first || col == second || AT(&field, row, col) != NO_BALL);
        AT(&field, row, col) = symbols[ball / rows % (COUNT(symbols) - 1)];
    }
    return field;
}

static bool has_finished_column(const Board *field) {
    for (int col = 0; col < field->cols; col++)
        if (column_finished(field, col)) return true;
    return false;
}

void generator(int rows, int cols, char *cells) {
    const bool can_be_mixed = rows > 1 && cols > 3;
    Board field = shuffled_field(rows, cols);
    while (can_be_mixed && has_finished_column(&field)) field = shuffled_field(rows, cols);
    store(&field, cells);
}

void down_possible(int rows, int cols, char *cells, int x, int y) {
    Board field = load(rows, cols, cells, NO_BALL);
    if (!model_move(&field, x, y)) say(" Not allowed: %s.\n", model_refusal(&field, x, y));
    store(&field, cells);
}

bool check(int rows, int cols, const char *cells) {
    const Board field = load(rows, cols, cells, NO_BALL);
    return model_sorted(&field);
}

void game_field(int rows, int cols, const char *cells) { draw(load(rows, cols, cells, NO_BALL)); }

void initialize_board(int rows, int cols, char *cells) {
    const Board board = new_board(rows, cols, NO_PIECE);
    store(&board, cells);
}

void print_board(int rows, int cols, const char *cells) { draw(load(rows, cols, cells, NO_PIECE)); }

int is_valid_move(int rows, int cols, const char *cells, int col) {
    const Board board = load(rows, cols, cells, NO_PIECE);
    return model_valid(&board, col);
}

int drop_piece(int rows, int cols, char *cells, int col, char piece) {
    Board board = load(rows, cols, cells, NO_PIECE);
    const int row = model_drop(&board, col, piece);
    store(&board, cells);
    return row;
}

int check_win(int rows, int cols, const char *cells, int row, int col, char piece) {
    const Board board = load(rows, cols, cells, NO_PIECE);
    return model_wins(&board, row, col, piece);
}

int is_board_full(int rows, int cols, const char *cells) {
    const Board board = load(rows, cols, cells, NO_PIECE);
    return !board_count(&board, NO_PIECE);
}

void ball_sort_puzzle(void) {
    enum { ROWS = 4, COLUMNS = 6 };
    char *field = guarded_array((Size){ROWS, COLUMNS});
    generator(ROWS, COLUMNS, field);
    game_field(ROWS, COLUMNS, field);
    while (!check(ROWS, COLUMNS, field)) {
        int x, y;
        if (!ask(" Enter what: ", COLUMNS, &x) || !ask(" Enter where: ", COLUMNS, &y)) return;
        down_possible(ROWS, COLUMNS, field, x, y);
        say("\n");
        game_field(ROWS, COLUMNS, field);
    }
    say("\n YOU WON\n");
}

/* The student's generator may count on main.c for its seed. */
static void start_ball_sort(void) {
    srand((unsigned)random_below(RAND_MAX));
    ball_sort_puzzle();
}

/* The assignment lets these two count columns from 0. Each probe is a legal move if they count from 1,
 * and has room around it if they stray. */
static int first_valid_column(void) {
    static char cells[3][4][4];
    memset(cells, NO_PIECE, sizeof cells);
    for (int row = 0; row < 4; row++) cells[1][row][1] = "XO"[row % 2];
    return is_valid_move(4, 4, *cells[1], 1) || !is_valid_move(4, 4, *cells[1], 0);
}

static int first_dropped_column(void) {
    static char cells[3][4][4];
    memset(cells, NO_PIECE, sizeof cells);
    drop_piece(4, 4, *cells[1], 1, 'X');
    return cells[1][3][1] != 'X';
}

static void connect_four(void) {
    enum { ROWS = 6, COLUMNS = 7 };
    char *board = guarded_array((Size){ROWS, COLUMNS});
    const int first_valid = first_valid_column(), first_dropped = first_dropped_column();
    if (!first_valid) say("Your is_valid_move counts columns from 0, so it is given one less than you type.\n");
    if (!first_dropped) say("Your drop_piece counts columns from 0, so it is given one less than you type.\n");
    initialize_board(ROWS, COLUMNS, board);
    print_board(ROWS, COLUMNS, board);
    for (int player = 1;; player = 3 - player) {
        char prompt[40];
        int column;
        snprintf(prompt, sizeof prompt, "Player %d, enter your move (1-%d): ", player, COLUMNS);
        for (;;) {
            if (!ask(prompt, COLUMNS, &column)) return;
            if (is_valid_move(ROWS, COLUMNS, board, column - 1 + first_valid)) break;
            say("is_valid_move refuses column %d.\n", column);
        }
        const char piece = player == 1 ? 'X' : 'O';
        const int row = drop_piece(ROWS, COLUMNS, board, column - 1 + first_dropped, piece);
        say("\n");
        print_board(ROWS, COLUMNS, board);
        if (row < 0 || row >= ROWS) return say("\ndrop_piece gave %d, but the rows are 0 to %d.\n", row, ROWS - 1);
        if (check_win(ROWS, COLUMNS, board, row, column - 1, piece)) return say("\nPlayer %d wins!\n", player);
        if (is_board_full(ROWS, COLUMNS, board)) return say("\nIt's a draw!\n");
    }
}

/* For a module that leaves this to main.c, whose colours we cannot know. */
static void open_curses(void) {
    initscr();
    cbreak();
    keypad(stdscr, true);
    start_color();
    for (short pair = 1; pair < 64; pair++) init_pair(pair, 1 + (pair - 1) % COLOR_WHITE, COLOR_BLACK);
}

int __wrap_main(int argc, char **argv) {
    /* As on a terminal, a prompt is then shown before its answer is read. */
    setvbuf(stdin, NULL, _IOLBF, 0);
    if (getenv("OPEN_CURSES")) open_curses();
    PLAY;
    if (in_curses()) {
        say("\nPress a key.");
        getch();
        endwin();
    }
    return 0;
}
