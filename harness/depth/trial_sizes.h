/* The trial sizes are the values of n that every search tries. Each is at most twice the one before
 * it, so that the stack cannot grow far between two runs without being seen. */
#ifndef RECBENCH_DEPTH_TRIAL_SIZES_H
#define RECBENCH_DEPTH_TRIAL_SIZES_H

#include "depth/observation.h"

/* Returns the first trial size above n. The last one is LARGEST_N, and after that comes NONE. */
unsigned long trial_size_above(unsigned long n);

/* Returns the smallest n that must still be run to cover `first_n` to `top`, or NONE. To cover that
 * range is to run `first_n`, the trial sizes until one is at least half of `top`, and then both
 * `top` - 1 and `top`. The last two make a claim about `top` hold for odd and even n. */
unsigned long next_trial_size(struct observations runs, unsigned long first_n, unsigned long top);

#endif
