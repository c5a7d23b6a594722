// The few things that the library asks of curses. Only the narrow interface is used, so the same
// object links with either curses library; the wide one takes UTF-8 through it.

#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define NCURSES_NOMACROS

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#pragma GCC visibility push(hidden)

enum { PAIRS = 256, CLICKS = 8, ESCAPE = 27 };
static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};
enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof *SIGNALS };

#define BOTH(button) (BUTTON##button##_PRESSED | BUTTON##button##_RELEASED)
#define PRESSES_AND_RELEASES (BOTH(1) | BOTH(2) | BOTH(3) | BOTH(4) | BOTH(5))

// Kept in step with `Event` in screen.rs. A character is itself.
enum { NOTHING = -1, ENDED = -2, SUSPENDED = -3, CLICK = -4, LEFT = -5, RIGHT = -6, UP = -7, DOWN = -8 };

// A handler has no other way to leave word. They are clear whenever no screen is open.
static volatile sig_atomic_t caught_end, caught_suspend;

struct zap_screen {
    SCREEN *own;     // NULL when the caller's session is borrowed
    WINDOW *before;  // what the caller was showing
    WINDOW *window;
    WINDOW *keys;    // a pad, because curses never echoes what is read from one
    bool was_ended, was_line_mode, was_resized, had_no_locale;
    bool may_hold_input;  // curses may have read ahead, where poll() cannot see
    MEVENT clicks[CLICKS];  // not yet passed on, the oldest last
    int click_count;
    int cursor, escape_delay, click_delay;
    mmask_t mouse;
    short pairs[PAIRS][2];
    bool is_pair_taken[PAIRS];
    struct sigaction actions[SIGNAL_COUNT];
};

static void note_signal(int number) {
    if (number == SIGTSTP) {
        caught_suspend = 1;
    } else if (number != SIGWINCH) {
        caught_end = number;
    }
}

static void take_signals(struct zap_screen *screen) {
    struct sigaction noting = {.sa_handler = note_signal};
    sigemptyset(&noting.sa_mask);
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(SIGNALS[i], NULL, &screen->actions[i]);
        if (screen->actions[i].sa_handler != SIG_IGN) {
            sigaction(SIGNALS[i], &noting, NULL);
        }
    }
}

// Curses reads the locale once, as it starts. A program that has chosen none gets the user's
// for as long as our own session lasts.
static void borrow_locale(struct zap_screen *screen) {
    const char *current = setlocale(LC_CTYPE, NULL);
    screen->had_no_locale = current && strcmp(current, "C") == 0;
    if (screen->had_no_locale) {
        setlocale(LC_CTYPE, "");
    }
}

// Only once everything is back do the caller's handlers, or the defaults, get the signals.
static void give_back(struct zap_screen *screen) {
    if (screen->own) {
        delscreen(screen->own);
    }
    if (screen->had_no_locale) {
        setlocale(LC_CTYPE, "C");
    }
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(SIGNALS[i], &screen->actions[i], NULL);
    }
    const int signals[] = {screen->was_resized ? SIGWINCH : 0, caught_suspend ? SIGTSTP : 0, caught_end};
    caught_end = caught_suspend = 0;
    free(screen);
    for (int i = 0; i < 3; i++) {
        if (signals[i]) {
            raise(signals[i]);
        }
    }
}

static bool can_move_cursor(void) {
    const char *move = tigetstr("cup");
    return move && move != (char *)-1;
}

// NULL if the terminal cannot be driven.
struct zap_screen *zap_screen_open(bool wants_colour) {
    struct zap_screen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        return NULL;
    }
    // Curses must find Ctrl-Z taken as it starts, or it will ignore the key during every refresh.
    take_signals(screen);
    fflush(stdout);
    // A second session would wreck the caller's, even one that they have left with endwin().
    if (!stdscr) {
        borrow_locale(screen);
        screen->own = newterm(NULL, stdout, stdin);
    }
    screen->was_ended = screen->own || isendwin();
    if (!stdscr || !can_move_cursor()) {
        if (screen->own) {
            endwin();
        }
        give_back(screen);
        return NULL;
    }

    doupdate();
    screen->before = dupwin(curscr);
    screen->window = newwin(0, 0, 0, 0);
    screen->keys = newpad(1, 1);
    struct termios modes;
    screen->was_line_mode = tcgetattr(fileno(stdin), &modes) == 0 && (modes.c_lflag & ICANON);
    if (screen->was_line_mode) {
        cbreak();
    }
    keypad(screen->keys, true);
    nodelay(screen->keys, true);
    leaveok(screen->window, true);
    idcok(screen->window, false);  // terminals disagree on the colour of what an insertion uncovers
    screen->cursor = curs_set(0);
    screen->escape_delay = get_escdelay();
    set_escdelay(50);
    // Curses blocks on an event that was not asked for, and by default waits for a press to become a click.
    mousemask(PRESSES_AND_RELEASES | REPORT_MOUSE_POSITION, &screen->mouse);
    screen->click_delay = mouseinterval(0);
    if (wants_colour && has_colors() && COLORS == 0) {
        start_color();
        use_default_colors();
    }
    return screen;
}

void zap_screen_close(struct zap_screen *screen) {
    for (short pair = 1; pair < PAIRS; pair++) {
        if (screen->is_pair_taken[pair]) {
            init_pair(pair, screen->pairs[pair][0], screen->pairs[pair][1]);
        }
    }
    mousemask(screen->mouse, NULL);
    mouseinterval(screen->click_delay);
    set_escdelay(screen->escape_delay);
    keypad(screen->keys, false);
    if (screen->was_line_mode) {
        nocbreak();
    }
    werase(screen->window);
    wnoutrefresh(screen->window);
    touchwin(screen->before);
    wrefresh(screen->before);
    curs_set(screen->cursor == ERR ? 1 : screen->cursor);
    delwin(screen->keys);
    delwin(screen->window);
    delwin(screen->before);
    if (screen->was_ended) {
        endwin();
    }
    give_back(screen);
}

// The wide library takes the three bytes as one character; the narrow one spells them out.
bool zap_screen_has_unicode(void) {
    WINDOW *probe = newpad(1, 16);
    bool is_one_cell = waddstr(probe, "\xE2\x96\x80") == OK && getcurx(probe) == 1;
    delwin(probe);
    return is_one_cell && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

int zap_screen_colours(void) {
    return COLORS;
}

int zap_screen_pairs(void) {
    return COLOR_PAIRS < PAIRS ? COLOR_PAIRS : PAIRS;
}

void zap_screen_size(struct zap_screen *screen, int *width, int *height) {
    struct winsize size;
    if (ioctl(fileno(stdout), TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0 &&
        (size.ws_row != LINES || size.ws_col != COLS)) {
        resize_term(size.ws_row, size.ws_col);
        wresize(screen->window, LINES, COLS);
        clearok(curscr, true);
        screen->was_resized = true;
    }
    *width = COLS;
    *height = LINES;
}

// A colour of -1 is the terminal's default.
void zap_screen_define_pair(struct zap_screen *screen, short pair, short ink, short paper) {
    if (!screen->is_pair_taken[pair]) {
        pair_content(pair, &screen->pairs[pair][0], &screen->pairs[pair][1]);
        screen->is_pair_taken[pair] = true;
    }
    // A caller's session may not have asked for default colours.
    if (init_pair(pair, ink, paper) == ERR) {
        init_pair(pair, ink < 0 ? COLOR_WHITE : ink, paper < 0 ? COLOR_BLACK : paper);
    }
}

void zap_screen_put(struct zap_screen *screen, int x, int y, const char *glyph, int length, short pair,
                    bool is_bold, bool is_reversed) {
    wattrset(screen->window, COLOR_PAIR(pair) | (is_bold ? A_BOLD : 0) | (is_reversed ? A_REVERSE : 0));
    mvwaddnstr(screen->window, y, x, glyph, length);
}

void zap_screen_show(struct zap_screen *screen) {
    wrefresh(screen->window);
}

// An escape sequence that terminfo does not list, such as Ctrl-Right's, must not be played as keys.
static int after_escape(struct zap_screen *screen) {
    int key = wgetch(screen->keys);
    if (key != '[' && key != 'O') {
        if (key != ERR) {
            ungetch(key);
        }
        return ESCAPE;
    }
    do {
        key = wgetch(screen->keys);
    } while (key >= ' ' && key < '@');
    return key == 'A' ? UP : key == 'B' ? DOWN : key == 'C' ? RIGHT : key == 'D' ? LEFT : NOTHING;
}

static int read_event(struct zap_screen *screen) {
    const int key = wgetch(screen->keys);
    screen->may_hold_input = key != ERR && (screen->may_hold_input || key == ESCAPE || key == KEY_MOUSE);
    switch (key) {
    case KEY_LEFT: return LEFT;
    case KEY_RIGHT: return RIGHT;
    case KEY_UP: return UP;
    case KEY_DOWN: return DOWN;
    case KEY_ENTER: return '\n';
    case KEY_BACKSPACE: return '\b';
    case ESCAPE: return after_escape(screen);
    // A caller's raw() session turns these two into no signals.
    case 'C' & 0x1F: return ENDED;
    case 'Z' & 0x1F: caught_suspend = 1; return SUSPENDED;
    case 'L' & 0x1F: clearok(curscr, true); return NOTHING;
    case KEY_MOUSE:
        for (MEVENT event; screen->click_count < CLICKS && getmouse(&event) == OK;) {
            if (event.bstate & BUTTON1_PRESSED) {
                screen->clicks[screen->click_count++] = event;
            }
        }
        return NOTHING;
    default: return key >= 0 && key < 128 ? key : NOTHING;
    }
}

// Waits for a key, a click or a signal, for at most `milliseconds`.
int zap_screen_wait(struct zap_screen *screen, int milliseconds, int *x, int *y) {
    if (screen->click_count > 0) {
        const MEVENT click = screen->clicks[--screen->click_count];
        *x = click.x;
        *y = click.y;
        return CLICK;
    }
    struct pollfd input = {.fd = fileno(stdin), .events = POLLIN};
    poll(&input, 1, screen->may_hold_input || caught_end || caught_suspend ? 0 : milliseconds);
    if (caught_end || (input.revents & (POLLHUP | POLLERR | POLLNVAL))) {
        return ENDED;
    }
    return caught_suspend ? SUSPENDED : input.revents || screen->may_hold_input ? read_event(screen) : NOTHING;
}

// Whether the caller's own session is on the screen, where printed text would come out askew.
bool zap_session_is_showing(void) {
    return stdscr && !isendwin();
}

void zap_session_write(const char *text, int length, bool is_bold) {
    attr_t attributes;
    short pair;
    wattr_get(stdscr, &attributes, &pair, NULL);
    wattr_on(stdscr, is_bold ? A_BOLD : 0, NULL);
    // Without scrolling, all that follows the last line would land on it.
    const bool scrolled = is_scrollok(stdscr);
    scrollok(stdscr, true);
    waddnstr(stdscr, text, length);
    scrollok(stdscr, scrolled);
    wattr_set(stdscr, attributes, pair, NULL);
}

void zap_session_show(void) {
    wrefresh(stdscr);
}

// Until it is next shown, the terminal takes lines of text as it did before the session.
void zap_session_set_aside(void) {
    endwin();
}
