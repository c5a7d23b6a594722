#ifndef GRADE_SURROUNDINGS_H
#define GRADE_SURROUNDINGS_H

/* Readies the keys, the clock and the count of steps for one call of a student's function. */
void prepare_surroundings(void);

#endif
