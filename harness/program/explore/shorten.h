/* A split still holds the whole of its sample. This module takes out what the recursion does not
 * need, so that the shape is easy to read. The split of `a = 1; b = (2); c = 3;` at its brackets
 * may end up with just `b = ` as its prefix and `;` as its suffix. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHORTEN_H
#define RECBENCH_PROGRAM_EXPLORE_SHORTEN_H

#include "program/explore/recursions.h"

/* Changes each shape in place. It keeps its depth and its cycle, and a valid one stays valid. */
void shorten_shapes(struct oracle *oracle, struct recursions recursions, size_t usual_peak);

#endif
