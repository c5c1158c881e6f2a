/* Explains the result of the gate as a list of findings. Every gated change for the worse, and
 * every failure of `check`, belongs to exactly one finding. */
#ifndef RECBENCH_RESULTS_GATE_EXPLAIN_H
#define RECBENCH_RESULTS_GATE_EXPLAIN_H

#include "results/document.h"
#include "results/gate/check_result.h"

/* Both fill in the comparison's findings, with those that fail the gate first. */
void explain_comparison(struct comparison *comparison, const struct context *old,
                        const struct context *new);
void explain_check(struct check *check);

#endif
