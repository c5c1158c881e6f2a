/* Updating a baseline file from results that cover only some of its cases. */
#ifndef RECBENCH_RESULTS_GATE_BASELINE_FILE_H
#define RECBENCH_RESULTS_GATE_BASELINE_FILE_H

#include "results/document.h"

static inline bool is_narrowed(const struct context *context) {
    return context->narrowed.function || context->narrowed.strategy || context->narrowed.build;
}

/* NULL if results with the new context can stand beside the old ones; else what differs. */
const char *merge_obstacle(const struct context *old, const struct context *new);

/* Replaces the cases that `new` selected, and keeps the rest. */
void merge_into_baseline(struct document *baseline, const struct document *new);

#endif
