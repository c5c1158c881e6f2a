/* Parses a @catalog file, in which the worker of one function and build has described itself.
 * benchmark/worker/entries.h gives the format. */
#ifndef RECBENCH_BENCHMARK_CATALOG_ENTRIES_H
#define RECBENCH_BENCHMARK_CATALOG_ENTRIES_H

#include "base/bytes.h"
#include "benchmark/catalog.h"

/* Appends a case to `cases` for each strategy in the file. Each starts as a copy of `common`, which
 * holds what they share, such as the names of their function and build.
 *
 * The function's own fields go to `function`, unless that is NULL. Texts point into `content`, so
 * the caller must never free it. */
void catalog_parse_entries(struct bytes content, const struct built_case *common,
                           struct function *function, struct cases *cases);

#endif
