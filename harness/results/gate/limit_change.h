/* How the depth limit of some code differs between two thresholds on the same stack.
 *
 * A limit is usually a count of levels, which no compiler changes. But some code stops by the stack
 * that it has left, and the n that it refuses then moves whenever its frames change. */
#ifndef RECBENCH_RESULTS_GATE_LIMIT_CHANGE_H
#define RECBENCH_RESULTS_GATE_LIMIT_CHANGE_H

#include "results/record.h"

enum limit_change { LIMIT_UNCHANGED, LIMIT_ADDED, LIMIT_REMOVED, LIMIT_LOWERED, LIMIT_RAISED };

/* A limit that has only followed a change of frames is unchanged. So is one that the new runs did
 * not reach. */
enum limit_change limit_change_between(const struct threshold *old, const struct threshold *new);

/* Whether both have a limit, and the evidence shows that it is a count. */
bool limits_are_counts(const struct threshold *old, const struct threshold *new);

static inline bool has_limit(const struct threshold *threshold) {
    return threshold->refuses_at != NONE;
}

#endif
