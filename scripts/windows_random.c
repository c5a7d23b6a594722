// Rust takes its entropy from ProcessPrng, which wine 8 lacks, so a program would not start there.
// The Windows package links this first, and asks the older RtlGenRandom.

#include <stddef.h>

unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length) {
    return SystemFunction036(buffer, (unsigned long)length) != 0;
}

int (*__imp_ProcessPrng)(void *, size_t) = ProcessPrng;
