/* The context of a results document, for either kind of subject. */
#ifndef RECBENCH_DESCRIBE_H
#define RECBENCH_DESCRIBE_H

#include "benchmark/catalog.h"
#include "program/program.h"

enum context_detail {
    CONTEXT_TOOLCHAIN, /* only what figures depend on, so a baseline changes only when they do */
    CONTEXT_MACHINE,   /* also the CPU, kernel, revision and date */
    CONTEXT_SOURCES,   /* also each strategy's source, for the report */
};

struct context describe_cases(const struct catalog *catalog, struct cases cases,
                              struct limits limits, enum context_detail detail);

struct context describe_program(const struct program *program, struct limits limits,
                                enum context_detail detail);

#endif
