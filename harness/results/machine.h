/* Facts about this machine and its libraries. */
#ifndef RECBENCH_RESULTS_MACHINE_H
#define RECBENCH_RESULTS_MACHINE_H

#include "results/document.h"

/* Fills in what figures depend on: the architecture, libc, GMP and recbench's own build. */
void machine_describe_toolchain(struct context *context);

enum context_detail {
    CONTEXT_TOOLCHAIN, /* only what figures depend on, so a baseline file changes only when they do
                        */
    CONTEXT_MACHINE,   /* also the CPU, kernel, revision and date */
    CONTEXT_SOURCES,   /* also each strategy's source, for the report */
};

/* A context that describes this machine and these limits, and no subject yet. */
struct context describe_machine(struct limits limits, enum context_detail detail);

#endif
