/* The gate's rules for a depth limit that ends an overflow.
 *
 * Such a limit is the fix that recbench recommends, so the gate excuses its price: some runs are
 * refused, and every level pays for a depth check. The excuse must not hide a real regression in
 * the same commit, so it holds only while a level costs about as much more as a check would. */
#ifndef RECBENCH_RESULTS_GATE_LIMIT_COST_H
#define RECBENCH_RESULTS_GATE_LIMIT_COST_H

#include "results/gate/case_pair.h"

/* Call this before any other rule for the case. It sets two members of `sides`:
 *
 *   - limit_ended_an_overflow, if on any stack a new or lower limit refuses the n that overflowed;
 *   - limit_costs_too_much, if a level has also gained more stack than a depth check takes.
 *
 * It adds a change if such a level has gained more instructions than a depth check takes. */
void assess_new_limit(struct case_pair *sides);

/* Adds a change if the limit costs too much stack, and only this pair of thresholds shows that. */
void compare_stack_cost_of_limit(const struct case_pair *sides, struct record_pair pair);

#endif
