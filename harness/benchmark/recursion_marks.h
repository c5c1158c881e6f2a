/* Finds the recursion in machine code, or what the compiler has made of it. */
#ifndef RECBENCH_BENCHMARK_RECURSION_MARKS_H
#define RECBENCH_BENCHMARK_RECURSION_MARKS_H

#include "benchmark/listing.h"

/* Sets each instruction's `mark`, and shows the functions that call each other or go through a
 * pointer. If none calls itself, it also shows those with a loop. If that leaves none, it shows
 * all. */
void mark_recursion(struct listing listing);

#endif
