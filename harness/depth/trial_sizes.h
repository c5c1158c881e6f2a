/* The values of n that searches try, called trial sizes. Each trial size is at most twice the last.
 */
#ifndef RECBENCH_DEPTH_TRIAL_SIZES_H
#define RECBENCH_DEPTH_TRIAL_SIZES_H

#include "depth/observation.h"

/* The first trial size above n; NONE after LARGEST_N. */
unsigned long trial_size_above(unsigned long n);

/* The lowest n that has not been tried, of those that cover `first_n` to `top`; or NONE. They are
 * the trial sizes until one is half of `top`, and then `top` - 1 and `top`, so that "up to" holds
 * for odd and even n. */
unsigned long next_trial_size(struct observations runs, unsigned long first_n, unsigned long top);

#endif
