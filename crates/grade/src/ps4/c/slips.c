/* The part of show.c that notes mistakes which the sanitizer does not see, each with its line.
 * recording/slips.rs words them, and has the linker send the student's calls here. */
#include <stdarg.h>

void __sanitizer_print_stack_trace(void);
int __sanitizer_install_malloc_and_free_hooks(void (*)(void *, size_t), void (*)(void *));

/* Each kind is noted once in a round. */
static int slip_round = 1;

#define SLIP(kind)                          \
    do {                                    \
        static int noted_in;                \
        if (noted_in == slip_round) break;  \
        noted_in = slip_round;              \
        dprintf(LOG, "slip@" kind "\n");    \
        __sanitizer_print_stack_trace();    \
    } while (0)

static void check_curses_text(const char *text) {
    if (!stdscr) SLIP("closed");
    for (; *text; text++)
        if (stdscr && *text & 0x80) SLIP("wide");
}

/* An escape sequence may be meant for the terminal itself, such as one that turns the mouse on. */
static void check_plain_text(const char *text) {
    if (in_curses() && text[0] != '\033' && text[strspn(text, "\a\n\r")]) SLIP("mixed");
}

static void check_endwin(void) {
    if (in_curses()) dprintf(LOG, "slip@open\n");
}

static const char *formatted(const char *format, va_list arguments) {
    static char text[1024];
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    return text;
}

#define PRINT_IN(window, has_moved)                                                    \
    va_list arguments;                                                                 \
    va_start(arguments, format);                                                       \
    check_curses_text(formatted(format, arguments));                                   \
    const int result = (has_moved) ? vw_printw(window, format, arguments) : ERR;       \
    va_end(arguments);                                                                 \
    return result

int __wrap_printw(const char *format, ...) { PRINT_IN(stdscr, true); }
int __wrap_wprintw(WINDOW *window, const char *format, ...) { PRINT_IN(window, true); }
int __wrap_mvprintw(int y, int x, const char *format, ...) { PRINT_IN(stdscr, move(y, x) == OK); }
int __wrap_mvwprintw(WINDOW *window, int y, int x, const char *format, ...) { PRINT_IN(window, wmove(window, y, x) == OK); }

int __real_waddnstr(WINDOW *window, const char *text, int length);
int __wrap_waddnstr(WINDOW *window, const char *text, int length) {
    check_curses_text(text && length < 0 ? text : "");
    return __real_waddnstr(window, text, length);
}

int __real_waddch(WINDOW *window, chtype character);
int __wrap_waddch(WINDOW *window, chtype character) {
    check_curses_text("");
    return __real_waddch(window, character);
}

/* mvaddch and its like print only if this succeeds. */
int __real_wmove(WINDOW *window, int y, int x);
int __wrap_wmove(WINDOW *window, int y, int x) {
    check_curses_text("");
    return __real_wmove(window, y, x);
}

int __wrap_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (in_curses()) check_plain_text(formatted(format, arguments));
    const int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}

int __real_puts(const char *text);
int __wrap_puts(const char *text) {
    check_plain_text(text);
    return __real_puts(text);
}

int __wrap_putchar(int character) {
    check_plain_text((char[]){(char)character, 0});
    return fputc(character, stdout);
}

/* The first blocks that the student's code has allocated. One that is freed has no address. */
enum { MAX_BLOCKS = 1024 };
static struct {
    void *address;
    char *caller;
} blocks[MAX_BLOCKS];
static int block_count;

static void ignore_allocation(UNUSED void *address, UNUSED size_t size) {}

static void forget_block(void *address) {
    for (int block = 0; block < block_count; block++)
        if (blocks[block].address == address) blocks[block].address = NULL;
}

static void *remember_block(void *address, char *caller) {
    if (!block_count) __sanitizer_install_malloc_and_free_hooks(ignore_allocation, forget_block);
    if (block_count == MAX_BLOCKS) return address;
    blocks[block_count].address = address;
    blocks[block_count++].caller = caller;
    return address;
}

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size) { return remember_block(__real_malloc(size), __builtin_return_address(0)); }
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) { return remember_block(__real_calloc(count, size), __builtin_return_address(0)); }

/* Notes one that is still allocated, of the blocks from `first` on. */
static void note_leak(int first) {
    while (first < block_count && !blocks[first].address) first++;
    if (first < block_count) dprintf(LOG, "slip@leak\nframe@%p\n", blocks[first].caller - 1);
}
