/* The world as a student's code sees it: the same in every run, and never worth waiting for.
 *
 * The grader points the code's calls of NAME at zap_fake_NAME, for each such function. */
#ifndef GRADE_SURROUNDINGS_H
#define GRADE_SURROUNDINGS_H

#include "trial.h"

#include "memory_hooks.h"

/* surroundings.c */
void give_input(const char *text);
const char *given_input(void);
/* Whether any call in this process may have changed a file. */
bool has_used_files(void);
void note_use_of_files(void);
/* Ends the case, and says which lines were running. */
void end_as_a_hang(void);

/* chance.c */
void reset_chance(void);
void move_clock_on(long calls);

/* leaks.c */
void watch_allocations(bool is_on);
/* A block that a call gave to the case is not the student's to free. */
void keep_block(const void *block);
/* Records a block that the round's calls have lost, if there is one. */
void note_leak(void);

/* cases/ */
void reset_folder(void);
void clear_round(void);

#endif
