/* Finds the recursion in machine code, or the jumps and loops that the compiler has made of it. */
#ifndef RECBENCH_BENCHMARK_RECURSION_MARKS_H
#define RECBENCH_BENCHMARK_RECURSION_MARKS_H

#include "benchmark/listing.h"

/* Sets each instruction's `mark` and each routine's `is_shown`. These routines are shown:
 *
 *   - those that are part of a recursion;
 *   - those that call or jump through a pointer, and those that such a pointer may lead to;
 *   - those with a loop, if there is no recursion;
 *   - all of them, if the rules above choose none. */
void mark_recursion(struct listing listing);

#endif
