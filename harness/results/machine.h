/* Describes this machine and its libraries in a context. The texts are in permanent memory. */
#ifndef RECBENCH_RESULTS_MACHINE_H
#define RECBENCH_RESULTS_MACHINE_H

#include "results/document.h"

/* Fills in what figures depend on: the architecture, libc, GMP and recbench's own build. */
void machine_describe_toolchain(struct context *context);

/* How much a context says. Each value includes those before it. */
enum context_detail {
    /* Only what the figures depend on, so that a baseline file changes only when they do. */
    CONTEXT_TOOLCHAIN,
    /* Also the CPU, the kernel, the revision and the date. */
    CONTEXT_MACHINE,
    /* Also each strategy's source, for the report. */
    CONTEXT_SOURCES,
};

/* Returns a context that describes this machine and these limits, and no subject yet. */
struct context describe_machine(struct limits limits, enum context_detail detail);

#endif
