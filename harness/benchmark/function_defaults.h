/* Fills in what a function's spec.c leaves out, and checks what it says. */
#ifndef RECBENCH_BENCHMARK_FUNCTION_DEFAULTS_H
#define RECBENCH_BENCHMARK_FUNCTION_DEFAULTS_H

#include "benchmark/catalog.h"

/* `cases` are all the cases of that function, in the catalogue's order. Returns what is wrong with
 * the function or with one of its strategies, or NULL. */
const char *complete_function(struct function *function, struct cases cases);

#endif
