/* Tasks 2 and 3: down_possible and check. */
#include "harness.h"

#include <ctype.h>

static const Size ordinary[] = {{3, 4}, {3, 5}, {4, 6}, {6, 5}, {5, 7}, {6, 8}};
static const Size unusual[] = {{1, 3}, {2, 4}, {4, 20}, {30, 12}};
static const char symbols[] = "*@+^#$%&ABCDEFGHIJ";

static Board field_of(const char *rows) { return board_parse(rows, NO_BALL); }

/* The two blank columns are the last. */
static Board sorted_field(Size size) {
    Board field = board_empty(size, NO_BALL);
    for (int col = 0; col < size.cols - 2; col++)
        for (int row = 0; row < size.rows; row++) AT(&field, row, col) = symbols[col];
    return field;
}

static void swap_cells(char *a, char *b) {
    const char kept = *a;
    *a = *b;
    *b = kept;
}

/* Moves balls by no rule but gravity, so that it reaches every position of a game. */
static void stir(Test *test, Board *field, int moves) {
    while (moves > 0) {
        const int from = random_below(test, field->cols), to = random_below(test, field->cols);
        if (board_top(field, from) == field->rows || board_top(field, to) == 0) continue;
        board_push(field, to, board_pop(field, from));
        moves--;
    }
}

static void shuffle_columns(Test *test, Board *field) {
    for (int col = 1; col < field->cols; col++) {
        const int other = random_below(test, col + 1);
        for (int row = 0; row < field->rows; row++) swap_cells(&AT(field, row, col), &AT(field, row, other));
    }
}

/* Announces the move and makes it. */
static void call_down_possible(Test *test, const Board *before, const Board *after, Arguments move) {
    const int x = shifted(move.first, options.column_shift);
    const int y = shifted(move.second, options.column_shift);
    const char *refusal = model_refusal(before, move.first, move.second);
    void *field = begin_call(test, before, "down_possible(%d, %d, field, %d, %d)", before->rows, before->cols, x, y);
    if (refusal)
        expect(test, after, "a warning and no move, because %s", refusal);
    else
        expect(test, after, "one ball moves from column %d to column %d", x, y);
    down_possible(before->rows, before->cols, field, x, y);
}

static bool probe_move(Test *test, const Board *before, Arguments move) {
    Board after = *before;
    const bool legal = model_move(&after, move.first, move.second);
    call_down_possible(test, before, &after, move);
    if (!end_call(test)) return false;
    const Board *actual = &test->current.actual_after;
    if (board_equal(actual, &after)) return true;
    if (board_equal(actual, before)) return fail(test, "nothing moves");
    return fail(test, legal ? "the field changes in another way" : "the field changes");
}

static void try_move(Test *test, const Board *field, int x, int y) {
    Board shown = *field;
    /* A blank field would show nothing in a report, so it gets a ball that takes no part. */
    for (int col = 1; col <= shown.cols && board_count(&shown, NO_BALL) == (int)board_area(&shown); col++)
        if (col != x && col != y) board_push(&shown, col - 1, '+');
    try_and_shrink(test, probe_move, &shown, (Arguments){x, y, 0});
}

/* Tries every pair of columns, holding the balls given from the bottom up. */
static void between_all_columns(Test *test, const char *source, const char *target) {
    const Size size = ordinary[0];
    for (int x = 1; x <= size.cols; x++)
        for (int y = 1; y <= size.cols; y++) {
            if (x == y) continue;
            Board field = board_empty(size, NO_BALL);
            for (const char *ball = source; *ball; ball++) board_push(&field, x - 1, *ball);
            for (const char *ball = target; *ball; ball++) board_push(&field, y - 1, *ball);
            try_move(test, &field, x, y);
        }
}

static void into_empty(Test *test) {
    between_all_columns(test, "@*", "");
    between_all_columns(test, "*", "");
    between_all_columns(test, "@@*", "");
}

static void onto_same(Test *test) {
    between_all_columns(test, "*", "*");
    between_all_columns(test, "*@*", "@*");
}

static void one_at_a_time(Test *test) {
    between_all_columns(test, "@**", "");
    between_all_columns(test, "**", "*");
}

static void onto_other(Test *test) {
    between_all_columns(test, "*", "@");
    between_all_columns(test, "@*", "*@");
}

static void into_full(Test *test) {
    between_all_columns(test, "*", "@@*");
    between_all_columns(test, "*", "@*@");
}

static void from_empty(Test *test) {
    between_all_columns(test, "", "");
    between_all_columns(test, "", "*");
    between_all_columns(test, "", "*@*");
}

static void same_column(Test *test) {
    for (int x = 1; x <= ordinary[0].cols; x++) {
        Board field = board_empty(ordinary[0], NO_BALL);
        try_move(test, &field, x, x);
        for (const char *ball = "**@"; *ball; ball++) {
            board_push(&field, x - 1, *ball);
            try_move(test, &field, x, x);
        }
    }
}

static void example_moves(Test *test) {
    static const struct {
        const char *field;
        int x, y;
    } examples[] = {
        {"* ^@@ /+ ^@^ /+ *++ /* *@^ ", 1, 2}, {"  ^   /+ ^@^ /+ *++@/***@^@", 6, 4},
        {"*@    /*@   ^/+@ +*^/^@+*+^", 4, 2}, {"*@    /*@   ^/+@ +*^/^@+*+^", 4, 3},
        {" @ *  / @+* ^/+@+* ^/^@+* ^", 1, 3}, {" @+*  / @+* ^/ @+* ^/^@+* ^", 1, 6},
    };
    for (int i = 0; i < COUNT(examples); i++) {
        const Board field = field_of(examples[i].field);
        try_move(test, &field, examples[i].x, examples[i].y);
    }
}

static void play_at_random(Test *test, const Size *sizes, int count, int games) {
    for (int i = 0; i < count; i++)
        for (int game = 0; game < rounds(games); game++) {
            Board field = sorted_field(sizes[i]);
            stir(test, &field, 2 * (int)board_area(&field));
            for (int turn = 0; turn < 25; turn++) {
                const int x = 1 + random_below(test, field.cols), y = 1 + random_below(test, field.cols);
                try_move(test, &field, x, y);
                model_move(&field, x, y);
            }
        }
}

static void random_moves(Test *test) { play_at_random(test, ordinary, COUNT(ordinary), 12); }
static void unusual_moves(Test *test) { play_at_random(test, unusual, COUNT(unusual), 4); }

static void out_of_range(Test *test) {
    static const int outside[] = {0, 5, -1, 6, 256 + 1, INT_MAX, INT_MIN, INT_MIN + 1};
    const Board field = field_of("    /*  */@ @*");
    for (int i = 0; i < COUNT(outside); i++) {
        for (int col = 1; col <= field.cols; col++) {
            try_move(test, &field, outside[i], col);
            try_move(test, &field, col, outside[i]);
        }
        try_move(test, &field, outside[i], outside[i]);
    }
}

/* Whether `text` has more than spaces and the escape sequences that clear or colour a screen. */
static bool is_visible(const char *text) {
    for (; *text; text++) {
        if (text[0] == '\033' && text[1] == '[') {
            text += 2 + strspn(text + 2, "0123456789;?");
            if (!*text) break;
        } else if ((unsigned char)*text > ' ') {
            return true;
        }
    }
    return false;
}

enum { PRINTED = 1 << 16 };

/* Makes a move, and gives what it printed on stdout and stderr. */
static bool printed_by_move(Test *test, int x, int y, char text[PRINTED]) {
    const Board before = field_of("  * /  @ /*@@ ");
    Board after = before;
    model_move(&after, x, y);
    const Capture out = capture_begin(stdout);
    const Capture err = capture_begin(stderr);
    call_down_possible(test, &before, &after, (Arguments){x, y, 0});
    capture_end(err, text, PRINTED / 2);
    capture_end(out, text + strlen(text), PRINTED / 2);
    return end_call(test);
}

static bool has_word(const char *text, const char *word, size_t length) {
    while (*(text += strspn(text, " \n"))) {
        const size_t found = strcspn(text, " \n");
        if (found == length && !memcmp(text, word, length)) return true;
        text += found;
    }
    return false;
}

/* Whether `text` says more than `usual`. A field that is drawn after each move has the same
 * characters in both, in another order. */
static bool says_more(const char *text, const char *usual) {
    if (strlen(text) >= PRINTED / 2 - 1) return true; /* its end was cut off */
    int surplus[UCHAR_MAX + 1] = {0};
    for (const char *each = text; *each; each++) surplus[(unsigned char)*each]++;
    for (const char *each = usual; *each; each++) surplus[(unsigned char)*each]--;
    bool differs = false;
    for (int byte = ' ' + 1; byte <= UCHAR_MAX; byte++) differs |= surplus[byte] != 0;
    while (differs && *(text += strspn(text, " \n"))) {
        const size_t length = strcspn(text, " \n");
        if (!has_word(usual, text, length)) return true;
        text += length;
    }
    return false;
}

static void expect_warning(Test *test, int x, int y) {
    static char usual[PRINTED], text[PRINTED];
    if (already_tried(test) || !printed_by_move(test, 1, 4, usual)) return;
    test->counts.calls--; /* that legal move was only for comparison */
    if (!printed_by_move(test, x, y, text)) return;
    if (!is_visible(text))
        fail(test, "prints nothing");
    else if (!says_more(text, usual))
        fail(test, "prints only what a legal move prints too");
}

/* Another symbol, a full column, and the same column. */
static void warns(Test *test) {
    expect_warning(test, 1, 2);
    expect_warning(test, 1, 3);
    expect_warning(test, 1, 1);
}

static void warns_of_no_ball(Test *test) { expect_warning(test, 4, 1); }

/* Whether a line has a word of three letters, which a drawing of the field has not. */
static bool is_prose(const char *line) {
    int letters = 0;
    for (; *line && letters < 3; line++) letters = isalpha((unsigned char)*line) ? letters + 1 : 0;
    return letters == 3;
}

/* A warning is a line of prose that some refused move prints, but not every move. */
static void silent_when_legal(Test *test) {
    enum { LEGAL = 2, MOVES = 6 };
    static const int moves[MOVES][2] = {{1, 4}, {3, 1}, {1, 2}, {1, 3}, {1, 1}, {4, 1}};
    static char texts[MOVES][PRINTED], text[PRINTED];
    for (int i = 0; i < MOVES; i++)
        if (!printed_by_move(test, moves[i][0], moves[i][1], texts[i])) return;
    test->counts.calls = 0; /* those moves were only for comparison */
    for (int i = 0; i < LEGAL && printed_by_move(test, moves[i][0], moves[i][1], text); i++)
        for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
            bool when_refused = false, always = true;
            for (int other = 0; other < MOVES; other++) {
                const bool printed = strstr(texts[other], line) != NULL;
                when_refused |= printed && other >= LEGAL;
                always &= printed;
            }
            if (is_prose(line) && when_refused && !always) fail(test, "moves the ball, but prints \"%.80s\"", line);
        }
}

static const Board *try_check(Test *test, const Board *before) {
    if (already_tried(test)) return NULL;
    const bool sorted = model_sorted(before);
    void *field = begin_call(test, before, "check(%d, %d, field)", before->rows, before->cols);
    expect(test, NULL, "returns %s", sorted ? "true" : "false");
    const bool answer = check(before->rows, before->cols, field);
    if (!end_call(test)) return NULL;
    if (answer != sorted) fail(test, "returns %s", answer ? "true" : "false");
    return &test->current.actual_after;
}

static void check_each(Test *test, const char *const *fields, int count) {
    for (int i = 0; i < count; i++) {
        const Board field = field_of(fields[i]);
        try_check(test, &field);
    }
}

static void example_checks(Test *test) {
    static const char *const fields[] = {"  ^   /+ ^@^ /+ *++@/***@^@", " @+* ^/ @+* ^/ @+* ^/ @+* ^",
                                         " @+*  / @+* ^/ @+* ^/^@+* ^"};
    check_each(test, fields, COUNT(fields));
}

/* Checks sorted fields of every ordinary size, each first spoilt by `spoil`. */
static void check_spoilt(Test *test, void (*spoil)(Test *, Board *)) {
    for (int i = 0; i < COUNT(ordinary); i++)
        for (int round = 0; round < rounds(80); round++) {
            Board field = sorted_field(ordinary[i]);
            if (spoil) spoil(test, &field);
            shuffle_columns(test, &field);
            try_check(test, &field);
        }
}

static void swap_two_balls(Test *test, Board *field) {
    const int row = random_below(test, field->rows), other_row = random_below(test, field->rows);
    swap_cells(&AT(field, row, 0), &AT(field, other_row, 1));
}

static void leave_one_ball(Test *test, Board *field) {
    const int col = random_below(test, field->cols - 2);
    for (int row = 1; row < field->rows; row++) board_pop(field, col);
}

static void split_a_column(Test *test, Board *field) {
    for (int balls = 1 + random_below(test, field->rows - 1); balls > 0; balls--)
        board_push(field, field->cols - 1, board_pop(field, 0));
}

static void stir_a_little(Test *test, Board *field) { stir(test, field, random_below(test, 30)); }

static void sorted(Test *test) { check_spoilt(test, NULL); }
static void mixed(Test *test) { check_spoilt(test, swap_two_balls); }
static void lone_ball(Test *test) { check_spoilt(test, leave_one_ball); }
static void not_to_the_top(Test *test) { check_spoilt(test, split_a_column); }
static void random_checks(Test *test) { check_spoilt(test, stir_a_little); }

static void all_blank(Test *test) {
    const Board field = board_empty(ordinary[0], NO_BALL);
    try_check(test, &field);
}

static void outside_any_game(Test *test) {
    static const char *const fields[] = {"**  /**  /**  ", "*@+^/*@+^/*@+^", "*   /*   /*   ", "*@  /*@  /*@+ ",
                                         "*@  / @  /*@  ", "*@+ /*@  /*@  ", "*", " /*"};
    check_each(test, fields, COUNT(fields));
}

static void unusual_checks(Test *test) {
    for (int i = 0; i < COUNT(unusual); i++) {
        Board field = sorted_field(unusual[i]);
        for (int round = 0; round < 10; round++, stir(test, &field, 1)) try_check(test, &field);
    }
}

static void only_looks(Test *test) {
    static const char *const fields[] = {"*@  /*@  /*@  ", " @  /*@  /@** "};
    for (int i = 0; i < COUNT(fields); i++) {
        const Board field = field_of(fields[i]), *after = try_check(test, &field);
        if (after && !board_equal(after, &field)) fail(test, "changes the field");
    }
}

static void any_byte_moves(Test *test) {
    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        Board field = board_empty((Size){2, 3}, NO_BALL);
        AT(&field, 1, 0) = AT(&field, 1, 1) = (char)byte;
        try_move(test, &field, 1, 2);
        try_move(test, &field, 1, 3);
        try_check(test, &field);
        model_move(&field, 1, 2);
        try_check(test, &field);
    }
}

const Case ball_sort_cases[] = {
    {"down_possible", REQUIRED, "a ball falls to the bottom of an empty column", into_empty},
    {"down_possible", REQUIRED, "a ball lands on the same symbol", onto_same},
    {"down_possible", REQUIRED, "only the top ball moves", one_at_a_time},
    {"down_possible", REQUIRED, "a ball may not land on another symbol", onto_other},
    {"down_possible", REQUIRED, "a full column takes no ball", into_full},
    {"down_possible", REQUIRED, "an empty column gives no ball", from_empty},
    {"down_possible", REQUIRED, "a move within one column changes nothing", same_column},
    {"down_possible", REQUIRED, "the assignment's examples", example_moves},
    {"down_possible", REQUIRED, "random play follows the rules", random_moves},
    {"down_possible", STRICT, "a refused move warns the player", warns},
    {"down_possible", ADVICE, "a move from an empty column warns the player", warns_of_no_ball},
    {"down_possible", ADVICE, "a legal move gets no warning", silent_when_legal},
    {"down_possible", ADVICE, "a column out of range changes nothing", out_of_range},
    {"down_possible", ADVICE, "very small and very large fields", unusual_moves},
    {"down_possible", CONTRACT, "any byte but BLANK is a ball, to check too", any_byte_moves},
    {"check", REQUIRED, "a sorted field is finished", sorted},
    {"check", REQUIRED, "a column of mixed symbols is not finished", mixed},
    {"check", REQUIRED, "a lone ball is not a finished column", lone_ball},
    {"check", REQUIRED, "a column must be full to the top", not_to_the_top},
    {"check", REQUIRED, "the assignment's examples", example_checks},
    {"check", REQUIRED, "random positions", random_checks},
    {"check", ADVICE, "an all-blank field is finished", all_blank},
    {"check", ADVICE, "fields that no game reaches are judged column by column", outside_any_game},
    {"check", ADVICE, "very small and very large fields", unusual_checks},
    {"check", ADVICE, "the field is left as it was", only_looks},
    {0},
};
