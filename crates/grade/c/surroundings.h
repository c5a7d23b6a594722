#ifndef GRADE_SURROUNDINGS_H
#define GRADE_SURROUNDINGS_H

/* surroundings.c */

/* Readies the keys, the clock and the count of steps for one call of a student's function. */
void prepare_surroundings(void);
/* Records whether the running call has read from stdin. */
void note_input(void);

/* memory.c */

/* Fills the free stack, so that a variable that is never set has the same value in every run. */
void prepare_memory(void);

#endif
