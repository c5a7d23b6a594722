// Weak references to curses, which stable Rust cannot write. They need no library to link, and
// each is null unless the caller's program brings it.

#include <stdbool.h>

#define WEAK __attribute__((weak))

extern void *stdscr WEAK;
bool isendwin(void) WEAK;
int endwin(void) WEAK;
int doupdate(void) WEAK;
int wrefresh(void *window) WEAK;
int waddch(void *window, unsigned long character) WEAK;
int scrollok(void *window, bool scrolls) WEAK;
bool is_scrollok(const void *window) WEAK;

// In the order of `Curses` in curses.rs.
__attribute__((visibility("hidden"))) const void *const zap_curses[] = {
    &stdscr, isendwin, endwin, doupdate, wrefresh, waddch, scrollok, is_scrollok,
};
