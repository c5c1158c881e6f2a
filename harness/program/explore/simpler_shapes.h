/* Tells whether a simpler shape makes the same recursion as one that is known. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SIMPLER_SHAPES_H
#define RECBENCH_PROGRAM_EXPLORE_SIMPLER_SHAPES_H

#include "program/explore/candidate.h"

/* Gives the recursion a simpler shape, if that is as valid and as dangerous, and has the same
 * cycle. Returns whether it did. The `n` and `is_valid` of `simpler` are ignored. */
bool adopt_if_alike(struct oracle *oracle, struct recursion *recursion, struct candidate simpler);

/* Returns the same recursion as it shows at a far smaller n, where runs are quick. If its cycle
 * does not show there, this returns it unchanged. */
struct recursion at_a_smaller_n(struct oracle *oracle, struct recursion recursion);

#endif
