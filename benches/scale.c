// The time and peak memory of whole processes, on large bowling fields and turtle files.
//
//     bench-scale PROGRAM SCRATCH_DIR

#define _DEFAULT_SOURCE

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void direct_bowling(FILE *input);

static const char *const INPUT = "bench-input.txt", *const OUTPUT = "bench-output.txt";
static char *program;

typedef struct {
    double seconds, megabytes;
    char answer[32];
} Result;

// The fastest of five runs of the program, or of the direct simulation if `arguments` is NULL.
static Result measure(const char *label, char *arguments[]) {
    Result result = {.seconds = 1e9};
    for (int run = 0; run < 5; run++) {
        struct timespec start, end;
        fflush(stdout);
        clock_gettime(CLOCK_MONOTONIC, &start);
        if (fork() == 0) {
            if (freopen(INPUT, "r", stdin) && freopen(OUTPUT, "w", stdout)) {
                arguments ? (void)execv(program, arguments) : direct_bowling(stdin);
            }
            exit(arguments != NULL);
        }
        int status;
        struct rusage usage;
        if (wait3(&status, 0, &usage) < 0 || status != 0) {
            exit(1);
        }
        clock_gettime(CLOCK_MONOTONIC, &end);
        const double seconds = end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9;
        result.seconds = seconds < result.seconds ? seconds : result.seconds;
        result.megabytes = usage.ru_maxrss * 1024 / 1e6;
    }
    FILE *output = fopen(OUTPUT, "r");
    if (!fgets(result.answer, sizeof result.answer, output)) {
        result.answer[0] = 0;
    }
    fclose(output);
    printf("%-52s %9.1f ms %7.1f MB\n", label, result.seconds * 1000, result.megabytes);
    return result;
}

// The shares are in thousandths of the cells. The first pass only counts the objects.
static void write_field(int side, int bombs, int reflectors, int pins) {
    FILE *file = fopen(INPUT, "w");
    for (int pass = 0, count = 0; pass < 2; pass++) {
        srand(1);
        if (pass == 1) {
            fprintf(file, "%d %d\n%d\n", side, side, count);
        }
        for (int cell = side; cell < side * side; cell++) {
            const int draw = rand() % 1000;
            count += draw < bombs + reflectors + pins;
            if (pass == 1 && draw < bombs + reflectors + pins) {
                fprintf(file, "%d %d ", cell % side + 1, cell / side + 1);
                fprintf(file, draw < bombs ? "*\n" : draw < bombs + reflectors ? "-\n" : "%d\n", 1 + draw % 100);
            }
        }
    }
    fclose(file);
}

static void large_field(const char *kind, int bombs, int reflectors, int pins) {
    write_field(1000, bombs, reflectors, pins);
    for (int rule = 0; rule < 2; rule++) {
        char label[64], *blast = rule == 0 ? "lines" : "neighbours";
        snprintf(label, sizeof label, "bowling 1000x1000, %s, %s", kind, blast);
        measure(label, (char *[]){program, "bowling", "solve", "--blast", blast, NULL});
    }
}

// A wall of reflectors in row 3, with a bomb under every second one. Balls are caught above it.
static void write_wall(int side, int with_pins) {
    FILE *file = fopen(INPUT, "w");
    fprintf(file, "%d %d\n%d\n", side, side - 1, side + side / 2 + with_pins * side * (side - 4));
    for (int x = 1; x <= side; x++) {
        fprintf(file, x % 2 == 0 ? "%d 3 -\n%d 2 *\n" : "%d 3 -\n", x, x);
        for (int y = 4; with_pins && y < side; y++) {
            fprintf(file, "%d %d %d\n", x, y, 1 + rand() % 100);
        }
    }
    fclose(file);
}

static void wall(const char *kind, int with_pins, char *blast) {
    const int sides[] = {316, 1000};
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        char label[64];
        write_wall(sides[i], with_pins);
        snprintf(label, sizeof label, "bowling %dx%d, %s, %s", sides[i], sides[i] - 1, kind, blast);
        seconds[i] = measure(label, (char *[]){program, "bowling", "solve", "--blast", blast, NULL}).seconds;
    }
    printf("ten times the cells take %.1f times the time\n", seconds[1] / seconds[0]);
}

static void turtles(int points, int count) {
    FILE *file = fopen(INPUT, "w");
    for (int i = 0, x = 0, y = 0; i < points; i++) {
        fprintf(file, "%d %d\n", 2 * (x += rand() % 21 - 10) + 1, 2 * (y += rand() % 21 - 10));
    }
    fprintf(file, "1000 1000\n");
    for (int i = 0; i < count; i++) {
        fprintf(file, "%d %d %d %d %d %d\n", rand() % 800, rand() % 600, rand() % 360, rand() % 200, rand() % 200, rand() % 200);
    }
    fclose(file);
    char *options[] = {"--json", "-obench.svg", "-obench.png"}, label[64];
    for (int i = 0; i < 3; i++) {
        snprintf(label, sizeof label, "turtles, %d points x %d turtles, %s", points, count, options[i]);
        measure(label, (char *[]){program, "turtle", "draw", options[i], NULL});
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || !(program = realpath(argv[1], NULL)) || chdir(argv[2]) != 0) {
        fprintf(stderr, "usage: bench-scale PROGRAM SCRATCH_DIR\n");
        return 2;
    }
    write_field(100, 900, 0, 100);
    const Result direct = measure("bowling 100x100, 90% bombs, direct simulation", NULL);
    const Result ours = measure("bowling 100x100, 90% bombs", (char *[]){program, "bowling", "solve", NULL});
    if (strcmp(direct.answer, ours.answer) != 0) {
        fprintf(stderr, "the scores differ\n");
        return 1;
    }
    printf("%.0f times as fast\n", direct.seconds / ours.seconds);

    large_field("dense", 900, 0, 100);
    large_field("sparse", 1, 2, 10);
    large_field("reflector-heavy", 1, 500, 400);
    wall("wall", 0, "lines");
    wall("wall", 0, "neighbours");
    wall("pins over a wall", 1, "lines");
    wall("pins over a wall", 1, "neighbours");
    turtles(100, 10);
    turtles(1000, 100);
    return 0;
}
