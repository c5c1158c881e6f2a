/* The gate's rule for figures, which are the numbers in a record: bytes, counts and times. */
#ifndef RECBENCH_RESULTS_GATE_FIGURES_H
#define RECBENCH_RESULTS_GATE_FIGURES_H

#include "results/gate/case_pair.h"

/* Adds a change if the figure has vanished, or has moved by more than both its noise and the
 * tolerance. A figure that the old record lacks is no change. The pair must have both records. */
void compare_figure(const struct case_pair *sides, struct record_pair pair, enum field field);

#endif
