/* Updates a baseline file from results that cover only some of its cases. */
#ifndef RECBENCH_RESULTS_GATE_BASELINE_FILE_H
#define RECBENCH_RESULTS_GATE_BASELINE_FILE_H

#include "results/document.h"

/* Whether -f, -s or -b left any case out of the results. */
static inline bool is_narrowed(const struct context *context) {
    return context->narrowed.function || context->narrowed.strategy || context->narrowed.build;
}

/* Returns NULL if the old and the new results can share a file. Otherwise it names what differs
 * between them, such as "--stack". */
const char *merge_obstacle(const struct context *old, const struct context *new);

/* Replaces the cases that `new` selected, and keeps the rest. The baseline gets lists of its own,
 * so the caller still frees both documents. */
void merge_into_baseline(struct document *baseline, const struct document *new);

#endif
