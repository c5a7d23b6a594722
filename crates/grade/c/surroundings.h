#ifndef GRADE_SURROUNDINGS_H
#define GRADE_SURROUNDINGS_H

#include "board.h"

/* surroundings.c. For a game that is played, stage.c has the last two. */

/* Readies the keys, the clock and the count of steps for one call of a student's function. */
void prepare_surroundings(void);
/* Records whether the running call has read from stdin. */
void note_input(void);
/* The same for a call that will not return, whose report must reach the runner. */
void prepare_last_words(void);
/* The array that the student's function was given, or NULL. */
const char *given_array(Size *size);

/* memory.c */

/* Fills the free stack, so that a variable that is never set has the same value in every run. */
void prepare_memory(void);

#endif
