// Bowling by direct simulation of every launch: the baseline for scale.c.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 102, BOMB = -1, REFLECTOR = -2, HOLE = -3 };

static signed char untouched[SIDE][SIDE], field[SIDE][SIDE];
static int seen[SIDE][SIDE][3][2], epoch, width, height;

static int explode(int x, int y) {
    int score = 0;
    field[y][x] = 0;
    for (int way = 0; way < 9; way++) {
        const int dx = way % 3 - 1, dy = way / 3 - 1;
        for (int cx = x + dx, cy = y + dy; way != 4 && cx >= 1 && cx <= width && cy >= 1 && cy <= height; cx += dx, cy += dy) {
            score += field[cy][cx] == BOMB ? explode(cx, cy) : field[cy][cx] > 0 ? field[cy][cx] : 0;
            field[cy][cx] = 0;
        }
    }
    return score;
}

static int run(int x, int dx) {
    memcpy(field, untouched, sizeof field);
    epoch++;
    for (int y = 1, dy = 1, score = 0;;) {
        dx = x + dx < 1 || x + dx > width ? -dx : dx;
        if (seen[y][x][dx + 1][dy > 0] == epoch) {
            return score;
        }
        seen[y][x][dx + 1][dy > 0] = epoch;
        x += dx;
        y += dy;
        const int met = field[y][x];
        if (y == 1 || met == HOLE) {
            return score;
        } else if (met == BOMB) {
            score += explode(x, y);
            epoch++;
        } else if (met > 0) {
            score += met;
            field[y][x] = 0;
        }
        dy = y == height || met == REFLECTOR ? -dy : dy;
    }
}

// Prints the best score of a well-formed field of at most 100 by 100.
void direct_bowling(FILE *input) {
    int count, x, y, best = 0;
    char object[8];
    if (fscanf(input, "%d %d %d", &width, &height, &count) != 3) {
        exit(1);
    }
    while (count-- > 0 && fscanf(input, "%d %d %7s", &x, &y, object) == 3) {
        untouched[y][x] = *object == '*' ? BOMB : *object == '-' ? REFLECTOR : *object == '+' ? HOLE : atoi(object);
    }
    for (int launch = 0; launch < 3 * width; launch++) {
        const int score = run(launch / 3 + 1, launch % 3 - 1);
        best = score > best ? score : best;
    }
    printf("%d\n", best);
}
