/* Says which files the cases were built from, so that the gate can name the one that changed. */
#ifndef RECBENCH_BENCHMARK_SOURCE_FILES_H
#define RECBENCH_BENCHMARK_SOURCE_FILES_H

#include "benchmark/catalog.h"

/* Adds the files of these cases to the strategies of a context that already describes them, and
 * gives the context the digest of each file. */
void describe_source_files(struct context *context, struct cases cases);

#endif
