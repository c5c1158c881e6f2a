/* Finds the recursions that inlining may have hidden from Callgrind.
 *
 * gcc inlines a small recursive function into itself up to eight times, and may inline its first
 * levels into its caller too. A sample that is only a few levels deep then puts no function on the
 * stack twice, though it recurses in the source.
 *
 * The function still has an instruction that calls itself, which the sample did not reach. But so
 * has every function whose recursion is for some construct that the sample lacks, and most real
 * programs have several of those. The calls to other functions tell the two apart, because
 * inlining copies them. This needs no symbols and no debug information. */
#ifndef RECBENCH_PROGRAM_COUNT_INLINED_RECURSION_H
#define RECBENCH_PROGRAM_COUNT_INLINED_RECURSION_H

#include "program/count/modules.h"

/* Returns the calls that a deeper sample would make: from each such function to itself, and to that
 * function from any caller that holds its first levels. Code that runs no more than on empty input
 * is left out. No other thread may be using `symbols`. The caller frees `items`. */
struct profile find_inlined_recursions(struct modules *modules, struct symbols *symbols,
                                       struct profile sample, struct profile of_empty_input);

#endif
