/* Checks a value of a function that has no reference implementation, by comparing it with the
 * values that the function's other strategies give. */
#ifndef RECBENCH_BENCHMARK_AGREEMENT_H
#define RECBENCH_BENCHMARK_AGREEMENT_H

#include "benchmark/catalog.h"
#include "benchmark/worker_link.h"

/* `outcome` is what `item` gave for `job`. Its status becomes STATUS_WRONG_VALUE unless more than
 * half of the strategies that finish at that n give the same value. So if only two finish and they
 * differ, both count as wrong, because nothing says which one to believe.
 *
 * `worker` must hold all the strategies of the function. Any thread may call this. */
void agreement_check(const struct catalog *catalog, const struct built_case *item,
                     struct worker *worker, const struct job *job, struct outcome *outcome);

#endif
