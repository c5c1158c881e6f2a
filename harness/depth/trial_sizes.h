/* The one ladder of n. Each rung is at most twice the last. */
#ifndef RECBENCH_LADDER_H
#define RECBENCH_LADDER_H

#include "depth/observation.h"

/* The first rung above n; NONE after LARGEST_N. */
unsigned long rung_above(unsigned long n);

/* The lowest n that has not been tried, of those that cover `first_n` to `top`; or NONE. They are
 * the rungs until one is half of `top`, and then `top` - 1 and `top`, so that "up to" holds for odd
 * and even n. */
unsigned long next_rung(struct evidence runs, unsigned long first_n, unsigned long top);

#endif
