/* A shape that was cut from a sample still holds the whole of it. This module takes out all that
 * the recursion does not need, and replaces the names, numbers and strings that are left by plain
 * ones. That makes the shape easy to read, and keeps a sample's contents out of baseline files.
 *
 * From `user = 1; password = ("hunter2");`, it may leave `a = ` as the prefix, `(` as the open, `)`
 * as the close, and `;` as the suffix. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHORTEN_H
#define RECBENCH_PROGRAM_EXPLORE_SHORTEN_H

#include "program/explore/candidate.h"

/* Changes each shape in place, unless it has been shortened before. It keeps its cycle,
 * stays as dangerous, and stays valid if it was. The oracle's budget does not apply. */
void shorten_shapes(struct oracle *oracle, struct recursions recursions);

#endif
