/* Finds the short shape behind a sample that overflows by itself, such as a fuzzer's file. For
 * `x = [[[[ ... 1 ... ]]]];` with thousands of brackets, the shape's open is `[` and its close is
 * `]`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H
#define RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H

#include "program/explore/recursions.h"

/* `cycle` is the one by which the text overflowed. This adds recursions that have no call site
 * outside that cycle, and returns whether it found any. They may borrow the text. */
bool reduce_crash(struct oracle *oracle, struct bytes text, struct sites cycle, size_t usual_peak,
                  struct recursions *found);

#endif
