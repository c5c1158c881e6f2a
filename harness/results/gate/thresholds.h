/* The gate's rules for verdicts and depth limits. docs/ci-gate.md gives them in words. */
#ifndef RECBENCH_RESULTS_GATE_THRESHOLDS_H
#define RECBENCH_RESULTS_GATE_THRESHOLDS_H

#include "results/gate/case_pair.h"

/* Adds the changes between two threshold records. The new one must not be a wrong value or a crash.
 */
void compare_thresholds(const struct case_pair *sides, struct record_pair pair);

#endif
