/* Takes all the measurements of a `bench`. Progress goes to stderr. */
#ifndef RECBENCH_BENCHMARK_BENCH_H
#define RECBENCH_BENCHMARK_BENCH_H

#include "benchmark/plan.h"

/* Plans the bench of those cases, and carries the plan out. The caller frees the list. */
struct records bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                     struct limits limits, bool counts_instructions);

#endif
