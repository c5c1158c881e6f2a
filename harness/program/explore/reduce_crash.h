/* Finds the short shape behind a sample that overflows by itself, such as a fuzzer's file. For
 * `x = [[[[ ... 1 ... ]]]];` with thousands of brackets, the shape's open is `[` and its close is
 * `]`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H
#define RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H

#include "program/explore/gather.h"

/* Adds recursions that have no call site outside the cycle by which the sample overflowed, and
 * returns whether it found any. */
bool reduce_crash(struct gathered *gathered, struct sample *sample);

#endif
