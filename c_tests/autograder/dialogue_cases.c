/* The contract for ball_sort_puzzle off a terminal. */
#include "harness.h"

#include <sys/wait.h>
#include <unistd.h>

#define WHAT "\n Enter what: "
#define WHERE "\n Enter where: "

enum { TEXT = 8192, ROWS = 4, COLS = 6, LINE = 29, MEGABYTE = 1 << 20 };

static bool read_field(Test *test, const char *text, Board *field) {
    *field = board_empty((Size){ROWS, COLS}, NO_BALL);
    expect(test, NULL, "a field of 4 rows by 6 columns");
    if (strlen(text) < ROWS * LINE) return fail(test, "prints\n%s", text);
    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++) AT(field, row, col) = text[row * LINE + 5 + 4 * col];
    return true;
}

/* Whether `text` is the field between `before` and `after`. */
static bool shows(Test *test, const char *text, const char *before, const Board *field, const char *after) {
    char expected[TEXT];
    FILE *out = fmemopen(expected, TEXT, "w");
    if (!out) abort();
    fputs(before, out);
    board_draw(field, "", out);
    fputs(after, out);
    fclose(out);
    return same_text(test, text, expected);
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

/* Plays with `input` as the file behind stdin. */
static void play_script(Test *test, const char *input, size_t length, char text[TEXT]) {
    char path[] = "/tmp/autograder-XXXXXX";
    const int file = mkstemp(path);
    if (file < 0 || write(file, input, length) != (ssize_t)length || !freopen(path, "r", stdin)) abort();
    unlink(path);
    close(file);
    begin_call(test, NULL, "ball_sort_puzzle(), reading %zu bytes:\n%.60s", length, length ? input : "");
    const Capture capture = capture_begin(stdout);
    ball_sort_puzzle();
    capture_end(capture, text, TEXT);
}

static void expect_prompts(Test *test, const char *input, size_t length, int prompts, int fields) {
    char text[TEXT];
    play_script(test, input, length, text);
    expect(test, NULL, "%d prompt(s) and %d field(s), then a return", prompts, fields);
    if (occurrences(text, WHAT + 1) + occurrences(text, WHERE + 1) != prompts ||
        occurrences(text, " 1 |") != fields || strstr(text, "YOU WON"))
        fail(test, "prints\n%s", text);
}

#define EXPECT_PROMPTS(test, input, prompts, fields) expect_prompts(test, input, sizeof input - 1, prompts, fields)

static void end_of_input(Test *test) {
    EXPECT_PROMPTS(test, "", 1, 1);
    EXPECT_PROMPTS(test, "1\n", 2, 1);
    EXPECT_PROMPTS(test, "1\n1", 3, 2);
}

static void quits(Test *test) {
    EXPECT_PROMPTS(test, "q\n1\n2\n", 1, 1);
    EXPECT_PROMPTS(test, "1\nq\n1\n2\n", 2, 1);
    EXPECT_PROMPTS(test, "1\r\n1\r\nq\r\n1\r\n", 3, 2);
}

static void not_numbers(Test *test) {
    EXPECT_PROMPTS(test, "abc\nq\n", 2, 1);
    EXPECT_PROMPTS(test, "1\nxyz\nq\n", 3, 1);
    EXPECT_PROMPTS(test, "1.5\n2x\n\xff\xfe\0\nq\n", 4, 1);
    char text[TEXT];
    play_script(test, "abc\n", 4, text);
    expect(test, NULL, "a message between two prompts");
    const char *first = strstr(text, WHAT), *message = first ? first + strlen(WHAT) : "";
    message += strspn(message, " \n");
    if (!strstr(message, WHAT + 1)) fail(test, "prints\n%s", text);
}

static void wild_numbers(Test *test) {
    static const char input[] = "0\n1\n-1\n7\n2147483647\n-2147483648\n4294967297\n4294967298\n"
                                "99999999999999999999999\n99999999999999999999999\n";
    char text[TEXT], first[ROWS * LINE + 1];
    play_script(test, input, sizeof input - 1, text);
    expect(test, NULL, "more prompts, and no ball moved");
    snprintf(first, sizeof first, "%.*s", ROWS * LINE, text);
    if (occurrences(text, WHAT + 1) < 3 || occurrences(text, first) != occurrences(text, " 1 |"))
        fail(test, "prints\n%s", text);
}

static void megabyte_line(Test *test) {
    char *input = calloc(MEGABYTE + 4, 1);
    if (!input) abort();
    for (const char *filler = "x7"; *filler; filler++) {
        memset(input, *filler, MEGABYTE);
        input[MEGABYTE - 1] = 'x';
        memcpy(input + MEGABYTE, "\nq\n", 3);
        expect_prompts(test, input, MEGABYTE + 3, 2, 1);
        expect_prompts(test, input, MEGABYTE, 2, 1);
    }
    free(input);
}

static void leaves_the_rest(Test *test) {
    static const char input[] = "1 1\nq\nrest\n";
    char text[TEXT], word[16] = "";
    play_script(test, input, sizeof input - 1, text);
    expect(test, NULL, "the next scanf reads \"rest\"");
    if (scanf("%15s", word) != 1 || strcmp(word, "rest")) fail(test, "it reads \"%s\"", word);
}

/* A game in a child process, which afterwards echoes the next word of its input. */
typedef struct {
    pid_t child;
    int input, output;
    char heard[TEXT];
} Game;

static void start_game(Game *game) {
    int input[2], output[2];
    if (pipe(input) || pipe(output) || (game->child = fork()) < 0) abort();
    if (game->child == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        close(input[1]);
        close(output[0]);
        setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
        ball_sort_puzzle();
        char word[16];
        if (scanf("%15s", word) == 1) fputs(word, stdout);
        exit(0);
    }
    close(input[0]);
    close(output[1]);
    game->input = input[1];
    game->output = output[0];
}

/* Reads until `prompt` or the end. A prompt that is not flushed makes this hang. */
static const char *hear(Game *game, const char *prompt) {
    size_t length = 0;
    ssize_t got;
    game->heard[0] = '\0';
    while (!strstr(game->heard, prompt) && (got = read(game->output, game->heard + length, TEXT - 1 - length)) > 0)
        game->heard[length += (size_t)got] = '\0';
    return game->heard;
}

static bool make_move(Test *test, Game *game, Board *field, int x, int y, bool on_one_line) {
    begin_call(test, NULL, "ball_sort_puzzle(), given %d and %d", x, y);
    test->current.before = *field;
    const bool legal = model_move(field, x, y), won = model_sorted(field);
    if (on_one_line) {
        dprintf(game->input, "%d %d\n%s", x, y, won ? "rest\n" : "");
    } else {
        dprintf(game->input, "%d\n", x);
        if (!same_text(test, hear(game, WHERE), WHERE)) return false;
        dprintf(game->input, "%d\n%s", y, won ? "rest\n" : "");
    }
    const char *text = hear(game, WHAT);
    if (on_one_line && !strncmp(text, WHERE, strlen(WHERE))) text += strlen(WHERE);
    return shows(test, text, legal ? "\n" : " MUST BE SAME\n\n", field, won ? "\n YOU WON\nrest" : WHAT);
}

/* Whether the move is refused for the symbols alone. */
static bool mismatched(const Board *field, int x, int y) {
    const int from = board_top(field, x - 1), onto = board_top(field, y - 1);
    return from < ROWS && onto > 0 && onto < ROWS && AT(field, from, x - 1) != AT(field, onto, y - 1);
}

static bool play_to_the_end(Test *test, Game *game, bool on_one_line) {
    Board field;
    Solution solution;
    if (!read_field(test, hear(game, WHAT), &field) || !shows(test, game->heard, "", &field, WHAT)) return false;
    if (model_sorted(&field) || solve(&field, &solution) != SOLVED) return fail(test, "deals\n%s", game->heard);
    for (int i = 0; i < solution.length; i++) {
        const int x = solution.moves[i].x, wrong = 1 + random_below(test, COLS);
        if (mismatched(&field, x, wrong) && !make_move(test, game, &field, x, wrong, on_one_line)) return false;
        if (!make_move(test, game, &field, x, solution.moves[i].y, on_one_line)) return false;
    }
    return true;
}

static void win_games(Test *test, bool on_one_line) {
    for (int round = 0; round < rounds(test, 5) && !test->failed; round++) {
        Game game;
        begin_call(test, NULL, "ball_sort_puzzle()");
        start_game(&game);
        const bool won = play_to_the_end(test, &game, on_one_line);
        close(game.input);
        close(game.output);
        int status = 0;
        waitpid(game.child, &status, 0);
        if (won && status) fail(test, "the process ends with wait status %d", status);
    }
}

static void wins(Test *test) { win_games(test, false); }
static void wins_on_one_line(Test *test) { win_games(test, true); }

const Case dialogue_cases[] = {
    {"ball_sort_puzzle", CONTRACT, "is played to a win over pipes", wins},
    {"ball_sort_puzzle", CONTRACT, "takes both numbers on one line", wins_on_one_line},
    {"ball_sort_puzzle", CONTRACT, "returns at the end of input", end_of_input},
    {"ball_sort_puzzle", CONTRACT, "returns on q", quits},
    {"ball_sort_puzzle", CONTRACT, "answers letters with a message and a new prompt", not_numbers},
    {"ball_sort_puzzle", CONTRACT, "moves nothing for numbers out of range", wild_numbers},
    {"ball_sort_puzzle", CONTRACT, "answers a megabyte line once", megabyte_line},
    {"ball_sort_puzzle", CONTRACT, "leaves the rest of the input to the caller", leaves_the_rest},
    {0},
};
