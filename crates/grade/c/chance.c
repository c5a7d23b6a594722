/* The clock and the random numbers. */
#include "surroundings.h"

#include <sys/time.h>
#include <time.h>

enum {
    SECOND = 1000000, /* the clock counts microseconds */
    EPOCH = 1700000000,
    QUICK_READS = 16,
    READS_IN_A_SECOND = 2000, /* of a real clock */
    MAX_WAITS = 2,
    UNUSED_PID = 5000000, /* above any real one, so that no signal reaches a stranger */
};

static long long now;
static long clock_reads, seedings, waits;

/* The numbers of glibc's rand, without its lock, on which a generator spends most of its time. */
enum { LONG_LAG = 31, SHORT_LAG = 3, RING = 32, DISCARDED = 310 };
typedef struct {
    uint32_t numbers[RING];
    unsigned drawn;
} Generator;
static Generator generator;

static inline uint32_t make_number(uint32_t numbers[RING], unsigned next) {
    return numbers[next % RING] = numbers[(next - LONG_LAG) % RING] + numbers[(next - SHORT_LAG) % RING];
}

static inline int next_number(void) { return (int)(make_number(generator.numbers, generator.drawn++) >> 1); }

static void seed_numbers(uint64_t seed) {
    uint32_t *numbers = generator.numbers;
    for (int i = 0; i < LONG_LAG; i++) {
        numbers[i] = (uint32_t)seed;
        seed = seed * 16807 % INT32_MAX;
    }
    for (int i = LONG_LAG; i < LONG_LAG + SHORT_LAG; i++) numbers[i % RING] = numbers[i - LONG_LAG];
    generator.drawn = LONG_LAG + SHORT_LAG + DISCARDED;
    for (unsigned i = 0; i < DISCARDED; i++) make_number(numbers, LONG_LAG + SHORT_LAG + i);
}

/* Weak, because a student's helper may have either name. */
__attribute__((weak)) int rand(void) { return running_test->used_chance = true, next_number(); }
__attribute__((weak)) long random(void) { return running_test->used_chance = true, next_number(); }

/* A case that is resumed after a crash must not repeat the same random numbers. */
void reset_chance(void) {
    now = running_test->resume_at * SECOND;
    seed_numbers(1 + (unsigned)running_test->resume_at);
}

/* Two calls are made within a second. Each later one stands for a new run of the program. */
void move_clock_on(long calls) {
    if (calls > 2) now += SECOND;
    clock_reads = seedings = waits = 0;
}

/* Code that keeps asking is waiting for the time to change. */
static long long read_clock(void) {
    running_test->used_chance = true;
    if (running_test->real_clock && seedings) return now += SECOND / READS_IN_A_SECOND + 1;
    return now += ++clock_reads < QUICK_READS ? 1009 : SECOND;
}

time_t zap_fake_time(time_t *out) {
    const time_t seconds = EPOCH + read_clock() / SECOND;
    return out ? (*out = seconds) : seconds;
}

int zap_fake_gettimeofday(struct timeval *out) {
    out->tv_sec = zap_fake_time(NULL);
    out->tv_usec = now % SECOND;
    return 0;
}

int zap_fake_timespec_get(struct timespec *out, int base) {
    out->tv_sec = zap_fake_time(NULL);
    out->tv_nsec = now % SECOND * 1000;
    return base;
}

int zap_fake_clock_gettime(clockid_t which, struct timespec *out) {
    (void)which;
    return zap_fake_timespec_get(out, 0);
}

clock_t zap_fake_clock(void) { return (clock_t)read_clock(); }
pid_t zap_fake_getpid(void) { return UNUSED_PID + (pid_t)(now / SECOND % SECOND); }

/* Wherever a seed comes from, an address or /dev/urandom too, all that counts is whether it is new. */
void zap_fake_srand(unsigned seed) {
    static unsigned last, distinct;
    static Generator seeded;
    running_test->used_chance = true;
    if (distinct && seed == last) {
        generator = seeded;
        seedings++;
        return;
    }
    /* It has gone round and round on the same numbers, until the next second brought new ones. */
    if (running_test->real_clock && seedings > READS_IN_A_SECOND / 2 && ++waits > MAX_WAITS) {
        hint(running_test, "srand(time(NULL)) in a loop gives the same numbers for a whole second, so the real "
                           "program waits a second for each new one. Call srand only once, at the start of main.");
        end_as_a_hang();
    }
    last = seed;
    seedings = 1;
    seed_numbers(++distinct + (unsigned)running_test->resume_at);
    seeded = generator;
}

void zap_fake_srandom(unsigned seed) { zap_fake_srand(seed); }
