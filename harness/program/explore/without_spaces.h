/* Gives a shape that ran out of time a second chance with fewer bytes. A shape keeps the spaces of
 * its sample so that it is easy to read, but they can double its input. That matters to a program
 * whose time grows with the square of its input's size, even when it then refuses the input. */
#ifndef RECBENCH_PROGRAM_EXPLORE_WITHOUT_SPACES_H
#define RECBENCH_PROGRAM_EXPLORE_WITHOUT_SPACES_H

#include "program/program_query.h"

/* Returns the shape with no spaces in its open and its close. Returns NULL if it has none, or
 * unless its answer is inconclusive for running out of time beyond a depth limit. */
const struct shape *shape_without_spaces(const struct shape *shape, const struct answer *answer);

/* Whether the shorter shape can take the place of the original. On every stack it must be safe,
 * stop where the original does, and take as much stack. */
bool is_same_limit_and_safe(const struct answer *shorter, const struct answer *original);

#endif
