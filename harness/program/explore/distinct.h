/* Many splits drive the same recursion: `(`, `((` and `- (` may all go through one function. This
 * module keeps the simplest split for each recursion. */
#ifndef RECBENCH_PROGRAM_EXPLORE_DISTINCT_H
#define RECBENCH_PROGRAM_EXPLORE_DISTINCT_H

#include "program/explore/recursions.h"

/* Sorts the list, with valid splits first and then short ones, and drops duplicates from it. A
 * recursion stays if its cycle has a call site that no earlier one's has, or if it is unlimited
 * where those are limited. */
void keep_distinct(struct recursions *recursions);

#endif
