/* Repeats a shape thousands of times, to see whether it makes the program recurse, and how far.
 * This only chooses the shapes to list. Each of those gets its verdict later, from a full search.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H
#define RECBENCH_PROGRAM_EXPLORE_RECURSIONS_H

#include "program/explore/candidate.h"

/* What the budget sets aside for one call of try_candidate. Most calls make one run. */
enum { RUNS_TO_TRY_A_CANDIDATE = 48 };

/* Follows a shape until it overflows or stops at a limit. `earlier` are the recursions that are
 * known already, and may be empty. They only save runs: a shape that one of them stands for is left
 * as GROWING, and their limits are tried first. */
struct recursion try_candidate(struct oracle *oracle, struct candidate candidate,
                               struct recursions earlier, enum patience patience);

#endif
