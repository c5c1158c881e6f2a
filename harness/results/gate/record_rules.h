/* The gate's rules for one record of a case. docs/ci-gate.md gives them in words. */
#ifndef RECBENCH_RESULTS_GATE_RECORD_RULES_H
#define RECBENCH_RESULTS_GATE_RECORD_RULES_H

#include "results/gate/case_pair.h"

/* Adds the changes between the old and the new record. One of the two may be NULL. */
void compare_records(const struct case_pair *sides, struct record_pair pair);

#endif
