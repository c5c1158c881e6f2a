/* Checks a value of a function that has no reference, by asking its other strategies. */
#ifndef RECBENCH_BENCHMARK_AGREEMENT_H
#define RECBENCH_BENCHMARK_AGREEMENT_H

#include "benchmark/catalog.h"
#include "benchmark/worker_link.h"

/* Makes the outcome `wrong-value` unless most strategies that finish at that n give its value. Of
 * two that differ, both are wrong: nothing says which to believe. `worker` holds them all. */
void agreement_check(const struct catalog *catalog, const struct built_case *item,
                     struct worker *worker, const struct job *job, struct outcome *outcome);

#endif
