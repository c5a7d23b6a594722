/* Gives the functions a UTF-8 locale, because one may count on its main to have set it.
 *
 * AddressSanitizer keeps each size of block at addresses of its own, whose page tables every fork
 * must copy. setlocale asks for many sizes, so its blocks are all padded to one. */
#include <locale.h>
#include <stddef.h>

enum { LOCALE_BLOCK = 4096 };

/* Volatile, because gcc assumes that setlocale calls nothing in this file. */
static volatile size_t least_size;

void *__interceptor_malloc(size_t size);

void *malloc(size_t size) { return __interceptor_malloc(size < least_size ? least_size : size); }

__attribute__((constructor)) static void set_locale(void) {
    least_size = LOCALE_BLOCK;
    setlocale(LC_CTYPE, "");
    least_size = 0;
}
