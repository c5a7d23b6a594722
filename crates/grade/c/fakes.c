/* What stands in for curses, the locale, waiting and new processes. */
#include "surroundings.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <stdarg.h>
#include <sys/select.h>
#include <wchar.h>

/* Without initscr, which only the game itself calls, curses has no key to give. */
int zap_fake_wgetch(void) { return getchar(); }
int zap_fake_getch(void) { return getchar(); }

/* Text for a curses window goes to stdout, where a warning is looked for. */
#define PRINT_ARGUMENTS(format)      \
    va_list arguments;               \
    va_start(arguments, format);     \
    vprintf(format, arguments);      \
    va_end(arguments);               \
    return 0

int zap_fake_printw(const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_wprintw(void *window, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_mvprintw(int y, int x, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_mvwprintw(void *window, int y, int x, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_vw_printw(void *window, const char *format, va_list arguments) { return vprintf(format, arguments) < 0; }
int zap_fake_waddnstr(void *window, const char *text, int length) { return printf("%.*s", length, text) < 0; }
int zap_fake_waddch(void *window, unsigned character) { return putchar((int)(character & 0xff)) < 0; }

/* The student's machine has the locale that the code names, and this one may not. */
char *zap_fake_setlocale(int category, const char *name) {
    char *set = setlocale(category, name);
    return set ? set : setlocale(category, "");
}

/* A stream that has printed bytes refuses wide characters. Only a program has streams of its own. */
wint_t zap_fake_fputwc(wchar_t character, FILE *stream) {
    if (running_test->program) return fputwc(character, stream);
    if (fprintf(stream, "%lc", character) < 0) fputc('?', stream);
    return character;
}

wint_t zap_fake_putwc(wchar_t character, FILE *stream) { return zap_fake_fputwc(character, stream); }
wint_t zap_fake_putwchar(wchar_t character) { return zap_fake_fputwc(character, stdout); }

int zap_fake_fputws(const wchar_t *text, FILE *stream) {
    for (; *text; text++) zap_fake_fputwc(*text, stream);
    return 0;
}

int zap_fake_vfwprintf(FILE *stream, const wchar_t *format, va_list arguments) {
    wchar_t *text;
    size_t size;
    FILE *memory = open_wmemstream(&text, &size);
    if (!memory) give_up("print wide characters");
    const int length = vfwprintf(memory, format, arguments);
    fclose(memory);
    zap_fake_fputws(text, stream);
    free(text);
    return length;
}

#define PRINT_WIDE(stream, format)                                    \
    va_list arguments;                                                \
    va_start(arguments, format);                                      \
    const int length = zap_fake_vfwprintf(stream, format, arguments); \
    va_end(arguments);                                                \
    return length

int zap_fake_wprintf(const wchar_t *format, ...) { PRINT_WIDE(stdout, format); }
int zap_fake_fwprintf(FILE *stream, const wchar_t *format, ...) { PRINT_WIDE(stream, format); }
int zap_fake_vwprintf(const wchar_t *format, va_list arguments) { return zap_fake_vfwprintf(stdout, format, arguments); }

/* The next call of a function needs the same streams. */
int zap_fake_fclose(FILE *file) {
    const bool is_standard = file == stdin || file == stdout || file == stderr;
    return is_standard && !running_test->program ? fflush(file) : fclose(file);
}

/* These say what is ready now, and wait for nothing. */
int zap_fake_poll(struct pollfd *files, nfds_t count) { return poll(files, count, 0); }
int zap_fake_ppoll(struct pollfd *files, nfds_t count) { return zap_fake_poll(files, count); }
int zap_fake_select(int count, fd_set *in, fd_set *out, fd_set *bad) { return select(count, in, out, bad, &(struct timeval){0}); }
int zap_fake_pselect(int count, fd_set *in, fd_set *out, fd_set *bad) { return zap_fake_select(count, in, out, bad); }

#define SKIP(name) \
    int zap_fake_##name(void) { return 0; }

SKIP(sleep)
SKIP(usleep)
SKIP(nanosleep)
SKIP(clock_nanosleep)
SKIP(thrd_sleep)
SKIP(napms)
SKIP(delay_output)
SKIP(flash)
SKIP(wmove) /* mvaddstr prints only if this succeeds */
SKIP(system)

#define REFUSE(name) \
    int zap_fake_##name(void) { return errno = EAGAIN, -1; }

REFUSE(fork)
REFUSE(vfork)
REFUSE(daemon)
