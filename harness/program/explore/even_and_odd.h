/* Splits a shape that recurses for only some n. A program may read two opens as one token, as it
 * does `--`, and then goes deep for every other n. No verdict can be given on such a curve. But the
 * same inputs make up two shapes, for even n and for odd n, and each of those can have a verdict.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_EVEN_AND_ODD_H
#define RECBENCH_PROGRAM_EXPLORE_EVEN_AND_ODD_H

#include "program/program_query.h"

/* Returns the queries for the two shapes. Returns none unless the answer is inconclusive for that
 * reason, and the shape's levels are all alike. The caller frees `items`. */
struct program_queries split_into_even_and_odd(const struct program_query *asked,
                                               const struct answer *answer);

#endif
