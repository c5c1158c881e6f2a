/* Finds the function and the strategies that are linked into this worker. Each FUNCTION(...) and
 * each IMPLEMENTATION(...) registers one entry. */
#ifndef RECBENCH_BENCHMARK_WORKER_ENTRIES_H
#define RECBENCH_BENCHMARK_WORKER_ENTRIES_H

#include "impl.h"

/* Both return NULL if there is no such entry. `traced` asks for the copy of the strategy that was
 * compiled to report its calls. */
enum { UNTRACED = false, TRACED = true };
const struct function_spec *entries_function(void);
const struct implementation *entries_strategy(const char *name, bool traced);

/* Prints the entries for benchmark/catalog_entries.c, as pairs of a key and a value. Every key and
 * every value ends with a NUL. The keys `function` and `strategy` each start an entry, and give its
 * name. A text that is NULL is left out. */
void entries_describe(FILE *stream);

#endif
