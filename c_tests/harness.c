// Shows the three Rust-native games in curses, through the public headers alone.
//
//     harness bowling FIELD      plays the best launch
//     harness river [SPRITES]    space jumps
//     harness turtle BODY        in turn; then, after a click or a key, all at once
//
// q quits. Link it with -lcurses, or with -lncursesw for finer pictures.

#define _POSIX_C_SOURCE 200809L

#include <curses.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#include "zapgames.h"

enum { QUIT = 'q', STEP_MS = 60 };

typedef struct {
    zap_canvas canvas;
    short pairs[257][257];  // by foreground and background, each plus 1; 0 until it is defined
    short pair_count;
    long next_tick_ms;
} Display;

static long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void open_display(Display *display) {
    setlocale(LC_CTYPE, "");
    initscr();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    idcok(stdscr, false);
    mousemask(ALL_MOUSE_EVENTS, NULL);
    const char *no_colour = getenv("NO_COLOR");
    if (!(no_colour && *no_colour) && has_colors()) {
        start_color();
        use_default_colors();
        // A direct-colour terminal has only the first 8 of the numbered colours.
        display->canvas.colours = COLORS > 256 ? 8 : COLORS;
    }
    // The wide library takes a block character as one cell, and the narrow one spells it out.
    addstr("\xE2\x96\x80");
    display->canvas.unicode = MB_CUR_MAX > 1 && getcurx(stdscr) == 1;
    erase();
}

// All of the window but its last line.
static zap_canvas canvas_of(Display *display) {
    zap_canvas *canvas = &display->canvas;
    canvas->width = COLS;
    canvas->height = LINES > 1 ? LINES - 1 : 1;
    canvas->cells = realloc(canvas->cells, sizeof(zap_cell) * canvas->width * canvas->height);
    return *canvas;
}

static short pair_of(Display *display, zap_cell cell) {
    short *pair = &display->pairs[cell.foreground + 1][cell.background + 1];
    if (!*pair && display->canvas.colours && display->pair_count + 1 < COLOR_PAIRS && display->pair_count < 255) {
        *pair = ++display->pair_count;
        init_pair(*pair, cell.foreground, cell.background);
    }
    return *pair;
}

static void show(Display *display, zap_status drawn, const char *status) {
    const zap_canvas canvas = display->canvas;
    for (int i = 0; drawn == ZAP_OK && i < canvas.width * canvas.height; i++) {
        const zap_cell cell = canvas.cells[i];
        char glyph[MB_LEN_MAX + 1] = {0};
        wcrtomb(glyph, (wchar_t)cell.glyph, NULL);
        attrset(COLOR_PAIR(pair_of(display, cell)) | (cell.bold ? A_BOLD : 0) | (cell.reversed ? A_REVERSE : 0));
        mvaddstr(i / canvas.width, i % canvas.width, glyph);
    }
    attrset(A_NORMAL);
    mvprintw(LINES - 1, 0, " %s   q quits", status);
    clrtoeol();
    refresh();
}

// A key, or ERR when it is time for the next step. Keys never bring a step sooner.
static int wait_for_key(Display *display, int step_ms) {
    const long left = display->next_tick_ms - now_ms();
    timeout(left > 0 ? (int)left : 0);
    const int key = getch();
    if (key == ERR) {
        display->next_tick_ms = now_ms() + step_ms;
    }
    return key;
}

static bool show_bowling(Display *display, const char *path, zap_error *error) {
    zap_bowling *bowling = zap_bowling_load(path, ZAP_BLAST_LINES, error);
    if (!bowling) {
        return false;
    }
    zap_launch launch;
    const int best = zap_bowling_best(bowling, &launch);
    zap_bowling_launch(bowling, launch, NULL);
    zap_event event = {0};

    open_display(display);
    for (int key = 0; key != QUIT; key = wait_for_key(display, STEP_MS)) {
        // What a blast destroys falls at once.
        while (key == ERR && zap_bowling_step(bowling, &event) && event.kind == ZAP_DESTROYED) {
        }
        const char *endings[] = {"rolling", "back in row 1", "in a hole", "in a loop"};
        char status[80];
        snprintf(status, sizeof status, "Score %d of %d, %s", event.score, best, endings[zap_bowling_ending(bowling)]);
        show(display, zap_bowling_draw(bowling, canvas_of(display), NULL), status);
    }
    zap_bowling_free(bowling);
    return true;
}

static bool play_river(Display *display, const char *sprites, zap_error *error) {
    const zap_river_settings settings = zap_river_defaults();
    zap_river *river = zap_river_new(&settings, error);
    if (!river || (sprites && zap_river_load_sprites(river, sprites, error) != ZAP_OK)) {
        zap_river_free(river);
        return false;
    }
    int fates[3] = {0};

    open_display(display);
    for (int key = 0; key != QUIT; key = wait_for_key(display, settings.step_ms)) {
        fates[key == ' ' ? zap_river_jump(river) : key == ERR ? zap_river_step(river) : ZAP_NO_FATE]++;
        char status[80];
        snprintf(status, sizeof status, "Crossed %d, drowned %d   space jumps", fates[ZAP_CROSSED], fates[ZAP_DROWNED]);
        show(display, zap_river_draw(river, canvas_of(display), NULL), status);
    }
    zap_river_free(river);
    return true;
}

static bool is_key_or_click(int key) {
    MEVENT event;
    if (key == KEY_MOUSE) {
        return getmouse(&event) == OK && (event.bstate & (BUTTON1_CLICKED | BUTTON1_PRESSED));
    }
    return key != 0 && key != KEY_RESIZE;
}

static bool animate_turtles(Display *display, const char *path, zap_error *error) {
    zap_turtles *turtles = zap_turtles_load(path, error);
    if (!turtles) {
        return false;
    }
    size_t count = 0;
    while (zap_turtles_turtle(turtles, count, NULL)) {
        count++;
    }
    bool all_at_once = false, is_drawing = true;

    open_display(display);
    for (int key = 0; key != QUIT; key = wait_for_key(display, STEP_MS / 2)) {
        if (key == ERR) {
            for (size_t moved = 0; moved < (all_at_once ? count : 1); moved++) {
                is_drawing = zap_turtles_step(turtles, NULL);
            }
        } else if (is_key_or_click(key)) {
            all_at_once = !all_at_once;
            is_drawing = true;
            zap_turtles_restart(turtles, all_at_once);
        }
        char status[80];
        snprintf(status, sizeof status, "%s: %s", all_at_once ? "All at once" : "In turn",
                 is_drawing ? "drawing" : "done, now click or press a key");
        show(display, zap_turtles_draw(turtles, canvas_of(display), NULL), status);
    }
    zap_turtles_free(turtles);
    return true;
}

int main(int argc, char **argv) {
    const char *game = argc > 1 ? argv[1] : "", *path = argc > 2 ? argv[2] : NULL;
    bool (*run)(Display *, const char *, zap_error *) =
        strcmp(game, "river") == 0             ? play_river
        : path && strcmp(game, "bowling") == 0 ? show_bowling
        : path && strcmp(game, "turtle") == 0  ? animate_turtles
                                               : NULL;
    if (!run) {
        fprintf(stderr, "usage: harness bowling FIELD | river [SPRITES] | turtle BODY\n");
        return 2;
    }
    Display display = {0};
    zap_error error;
    if (!run(&display, path, &error)) {
        fprintf(stderr, "harness: %s\n", error.message);
        return 1;
    }
    endwin();
    free(display.canvas.cells);
    return 0;
}
