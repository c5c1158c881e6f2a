/* Many shapes drive the same recursion: `(`, `((` and `- (` may all go through one function. This
 * module keeps the simplest shape for each recursion.
 *
 * A shape is a duplicate only of simpler ones that have all the call sites of its cycle, and that
 * are at least as dangerous. So one that stops at a limit never stands for one that overflows, nor
 * for one that takes more stack before it stops. */
#ifndef RECBENCH_PROGRAM_EXPLORE_DISTINCT_H
#define RECBENCH_PROGRAM_EXPLORE_DISTINCT_H

#include "program/explore/candidate.h"

/* Sorts the list, with valid shapes first and then short ones. */
void sort_by_simplicity(struct recursions recursions);

/* Whether the recursions in `others` make this one a duplicate, however simple they are. */
bool is_duplicate(struct recursions others, const struct recursion *recursion);

/* Whether the simpler ones in `others` do, so that the recursion is sure to be dropped. */
bool is_duplicate_of_simpler(struct recursions others, const struct recursion *recursion);

/* Sorts the list, and moves the duplicates to its end. Returns the number of the others. */
size_t move_duplicates_last(struct recursions recursions);

#endif
