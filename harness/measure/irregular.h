/* The runs that a search adds for a stack that does not rise steadily with n. */
#ifndef RECBENCH_IRREGULAR_H
#define RECBENCH_IRREGULAR_H

#include "measure/boundary.h"

/* Once the reach is covered: tries the n where the runs so far hint at an overflow. */
void look_between_rungs(struct search *search);

/* Where scratch space is what overflows, a larger n may fit again. */
void look_past_overflow(struct search *search);

#endif
