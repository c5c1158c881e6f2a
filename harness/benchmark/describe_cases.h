/* Makes the context of a results document about cases: the facts about the machine, the builds, the
 * functions and the strategies that a reader of its records needs. */
#ifndef RECBENCH_BENCHMARK_DESCRIBE_CASES_H
#define RECBENCH_BENCHMARK_DESCRIBE_CASES_H

#include "benchmark/catalog.h"
#include "results/machine.h"

/* `cases` were chosen from the catalogue. document_free frees the context's lists. */
struct context describe_cases(const struct catalog *catalog, struct cases cases,
                              struct limits limits, enum context_detail detail);

#endif
