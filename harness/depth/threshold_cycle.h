/* Adds the repeating frames of a recursion to a threshold that has been judged. `runs` are those of
 * its search. A run that these functions make is counted in the record, but changes no verdict. */
#ifndef RECBENCH_DEPTH_THRESHOLD_CYCLE_H
#define RECBENCH_DEPTH_THRESHOLD_CYCLE_H

#include "depth/run_history.h"

/* The verdict must be an overflow. This also warns of any one frame that is very large. */
void add_cycle_of_overflow(struct record *record, struct run_history *history,
                           struct observations runs);

/* For a recursion that did not overflow, as when it stops at its depth limit. There must be at
 * least one run. */
void add_cycle_of_deepest_run(struct record *record, struct run_history *history,
                              struct observations runs);

#endif
