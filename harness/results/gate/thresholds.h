/* The gate's rules for verdicts and depth limits. docs/ci-gate.md gives them in words. */
#ifndef RECBENCH_RESULTS_GATE_THRESHOLDS_H
#define RECBENCH_RESULTS_GATE_THRESHOLDS_H

#include "results/gate/case_pair.h"

/* Whether, on any stack, a limit that is new or lower now turns back what used to overflow. */
bool limit_ends_an_overflow(const struct case_pair *sides);

/* Such a limit excuses a depth check, and no more. Sets `costs_more_than_a_check` if a level has
 * gained more stack than that, and notes a change if it has gained more instructions. */
void compare_cost_of_check(struct case_pair *sides);

void compare_thresholds(const struct case_pair *sides, struct pair pair);

#endif
