/* The n that cover a range: each is at most twice the last, and they are odd and even by turns. */
#ifndef RECBENCH_LADDER_H
#define RECBENCH_LADDER_H

#include "model/observation.h"

/* The lowest rung from `first_n` up to `top` that has not been tried, or NONE. The last two rungs
 * are `top` - 1 and `top`, so that both parities are seen at full size. */
unsigned long next_rung(struct evidence evidence, unsigned long first_n, unsigned long top);

/* The n near `top` that leaves the same remainder as n does, whatever short period divides it. */
unsigned long highest_like(unsigned long n, unsigned long top);

/* The rung after n, beyond a ladder's top; NONE after LARGEST_N. */
unsigned long rung_above(unsigned long n);

/* Whether the runs that were tried cover that range, whichever way they were chosen. */
bool is_covered(struct evidence evidence, unsigned long first_n, unsigned long top);

/* Whether the n just below the largest one was tried too, so that "up to" holds for odd and even.
 */
bool has_both_parities_at(struct evidence evidence, unsigned long first_n, unsigned long top);

#endif
