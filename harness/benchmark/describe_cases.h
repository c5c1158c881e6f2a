/* The context of a results document, for cases. */
#ifndef RECBENCH_BENCHMARK_DESCRIBE_CASES_H
#define RECBENCH_BENCHMARK_DESCRIBE_CASES_H

#include "benchmark/catalog.h"
#include "results/machine.h"

struct context describe_cases(const struct catalog *catalog, struct cases cases,
                              struct limits limits, enum context_detail detail);

#endif
