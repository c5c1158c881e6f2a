/* The function and the strategies that are linked into this worker. */
#ifndef RECBENCH_BENCHMARK_WORKER_ENTRIES_H
#define RECBENCH_BENCHMARK_WORKER_ENTRIES_H

#include "impl.h"

/* Both return NULL if there is none. */
const struct function_spec *entries_function(void);
const struct implementation *entries_strategy(const char *name, bool traced);

/* Prints them for benchmark/catalog.c, as pairs of a key and a value that each end with a NUL. The
 * keys `function` and `strategy` start an entry. */
void entries_describe(FILE *stream);

#endif
