/* Finds the n at which a program stops accepting a shape.
 *
 * A program that refuses a large n may still overflow on a smaller one. It may check the length of
 * its input first, or recurse over its tree only after a parse that succeeded. */
#ifndef RECBENCH_PROGRAM_EXPLORE_DEPTH_LIMIT_H
#define RECBENCH_PROGRAM_EXPLORE_DEPTH_LIMIT_H

#include "program/explore/attempt.h"

/* Returns whether the program has a limit for a shape that it has refused at some n. If the
 * runs below the limit are too slow to rule out an overflow, the depth becomes GROWING. */
bool follow_refusal(struct attempt *attempt);

/* A program that accepts anything may have refused the long input without a sign. */
void follow_silence(struct attempt *attempt, size_t deep_peak);

#endif
