/* A shape that changes from level to level still holds the whole of its sample. This module takes
 * the lines that the recursion does not need out of its prefix and its suffix. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_SHORTEN_CHANGING_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_SHORTEN_CHANGING_H

#include "program/explore/candidate.h"

/* Changes the shape in place. It keeps its depth and its cycle, and a valid one stays valid. */
void shorten_changing_shape(struct oracle *oracle, struct recursion *recursion);

#endif
