#ifndef GRADE_MEMORY_HOOKS_H
#define GRADE_MEMORY_HOOKS_H

#include "array.h"

/* What a variable holds that was never set. */
enum { UNSET_BYTE = 0xfe };

/* Fills the free stack, so that a variable that is never set has the same value in every run. */
void prepare_memory(int byte);

/* UNSET_BYTE, or 0 where the grader tries whether that is all that is wrong. */
int unset_byte(void);

/* Whoever links memory.c defines these. */

/* Readies a call that will not return, whose report must reach the runner. */
void prepare_last_words(void);
const GivenArray *given_arrays(int *count);

#endif
