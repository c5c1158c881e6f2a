/* The `context` of a results document: all that is needed to read, compare or draw it later. */
#ifndef RECBENCH_CONTEXT_H
#define RECBENCH_CONTEXT_H

#include "base/catalog.h"
#include "run/job.h"

#include <jansson.h>

enum context_detail {
    CONTEXT_TOOLCHAIN, /* only what figures depend on, so a baseline changes only when they do */
    CONTEXT_MACHINE,   /* also the CPU, kernel, revision and date */
    CONTEXT_SOURCES,   /* also each strategy's source, for the report */
};

json_t *context_describe(struct cases cases, struct limits limits, enum context_detail detail);

#endif
