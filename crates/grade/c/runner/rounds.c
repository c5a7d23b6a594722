/* Running a case on random numbers, and making those of a failure fewer and smaller.
 *
 * A round's numbers are recorded. Shrinking replays the case on a changed record, so it needs to
 * know nothing of what the numbers became. */
#include "runner.h"

#include <setjmp.h>

enum { ROUNDS = 200, SMALL = 10, WIDE = 100 };
/* How many replays a shrinking may take. */
enum { REPLAYS = 3000, SLOW_REPLAYS = 150 };

static jmp_buf round_start;
static long round_number;
static bool is_replaying;

int random_below(Test *test, int bound) {
    test->random = test->random * 6364136223846793005u + 1442695040888963407u;
    return (int)((test->random >> 33) % (uint64_t)bound);
}

int rounds(int usual) { return options.valgrind ? usual / 10 + 1 : usual; }

/* The first round is the simplest. In a wide range, mistakes lie near its ends more than between. */
static uint64_t random_up_to(Test *test, uint64_t most) {
    if (round_number == 0) return 0;
    const int way = most < WIDE ? INT_MAX : random_below(test, 8);
    if (way == 0) return most - (uint64_t)random_below(test, 2);
    if (way <= 2) return (uint64_t)random_below(test, SMALL);
    uint64_t bits = 0;
    for (int part = 0; part < 3; part++) bits = bits << 30 | (uint64_t)random_below(test, 1 << 30);
    return most == UINT64_MAX ? bits : bits % (most + 1);
}

uint64_t draw(Test *test, uint64_t most) {
    const int index = test->drawn.count;
    uint64_t number = 0;
    if (!is_replaying) {
        number = random_up_to(test, most);
        test->position = round_number + 1;
        test->counts.is_sample = true;
    } else if (index < test->replayed.count) {
        number = test->replayed.numbers[index];
    }
    if (number > most) number = most;
    if (index < MAX_CHOICES) test->drawn.numbers[test->drawn.count++] = number;
    return number;
}

void end_round(void) { longjmp(round_start, 1); }

static void play_round(Test *test) {
    test->drawn.count = 0;
    test->current.failed = false;
    if (!setjmp(round_start)) {
        /* No call may come between these two, for it would overwrite the stack that is prepared. */
        before_round();
        test->body(test);
    }
    after_round();
}

static void copy_choices(Choices *to, const Choices *from) {
    to->count = from->count;
    memcpy(to->numbers, from->numbers, (size_t)from->count * sizeof *from->numbers);
}

static void replay(Test *test) {
    is_replaying = true;
    play_round(test);
    is_replaying = false;
}

typedef struct {
    Test *test;
    bool (*fails)(Test *test); /* on `test->replayed` */
    int budget;
    Choices best;
} Shrinker;

static bool keep_if_it_fails(Shrinker *shrinker) {
    if (shrinker->budget-- <= 0 || !shrinker->fails(shrinker->test)) return false;
    copy_choices(&shrinker->best, &shrinker->test->drawn);
    return true;
}

static bool try_number(Shrinker *shrinker, int index, uint64_t number) {
    if (index >= shrinker->best.count) return false;
    copy_choices(&shrinker->test->replayed, &shrinker->best);
    shrinker->test->replayed.numbers[index] = number;
    return keep_if_it_fails(shrinker);
}

static bool lower(Shrinker *shrinker, int index) {
    const uint64_t start = shrinker->best.numbers[index];
    uint64_t passes = 0, fails = start;
    if (start == 0 || try_number(shrinker, index, 0)) return start > 0;
    while (fails - passes > 1 && shrinker->budget > 0) {
        const uint64_t middle = passes + (fails - passes) / 2;
        /* Odd and even numbers stand for the two signs, and often only one of them fails. */
        if (try_number(shrinker, index, middle))
            fails = middle;
        else if (middle + 1 < fails && try_number(shrinker, index, middle + 1))
            fails = middle + 1;
        else
            passes = middle;
    }
    return fails < start;
}

/* Takes the number at `length` for the length of a list, and drops the element at `element`. */
static bool try_without(Shrinker *shrinker, int length, int element) {
    Choices *shorter = &shrinker->test->replayed;
    if (shrinker->best.numbers[length] == 0) return false;
    copy_choices(shorter, &shrinker->best);
    shorter->numbers[length]--;
    shorter->count--;
    uint64_t *gap = shorter->numbers + element;
    memmove(gap, gap + 1, (size_t)(shorter->count - element) * sizeof *gap);
    return keep_if_it_fails(shrinker);
}

static void shrink_choices(Test *test, bool (*fails)(Test *), int budget) {
    static Shrinker shrinker;
    shrinker.test = test;
    shrinker.fails = fails;
    shrinker.budget = budget;
    copy_choices(&shrinker.best, &test->drawn);
    test->shrinking = true;
    for (bool is_smaller = true; is_smaller && shrinker.budget > 0;) {
        is_smaller = false;
        for (int index = 0; index < shrinker.best.count; index++) {
            is_smaller |= lower(&shrinker, index);
            for (int element = index + 1; element < shrinker.best.count && shrinker.budget > 0;)
                if (try_without(&shrinker, index, element))
                    is_smaller = true;
                else
                    element++;
        }
    }
    copy_choices(&test->replayed, &shrinker.best);
    test->shrinking = false;
}

static bool is_wrong(Test *test) {
    replay(test);
    if (test->current.failed) copy_trial(&test->failure, illustrated(test));
    return test->current.failed;
}

static bool is_fatal(Test *test) { return crashes(test, replay, NULL); }

static void shrink_fatal_round(Test *test) {
    if (test->drawn.count) shrink_choices(test, is_fatal, SLOW_REPLAYS);
}

void run_rounds(Test *test) {
    before_case();
    test->rounds = ROUNDS;
    const bool is_resumed = test->drawn.count > 0;
    for (round_number = is_resumed ? test->resume_at : 0; round_number < test->rounds; round_number++) {
        const bool had_failed = test->failed;
        test->random = (uint64_t)round_number * 0x9e3779b97f4a7c15u;
        test->shrink_crash = shrink_fatal_round;
        play_round(test);
        if (!test->drawn.count || test->left_out) return;
        if (!test->failed) continue;
        if (options.fail_fast) return;
        if (had_failed) continue;
        shrink_choices(test, is_wrong, test->rounds < ROUNDS ? SLOW_REPLAYS : REPLAYS);
        test->repeat_failure = replay;
    }
}
