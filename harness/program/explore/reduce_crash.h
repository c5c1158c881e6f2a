/* The short shape behind a file that overflows. */
#ifndef RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H
#define RECBENCH_PROGRAM_EXPLORE_REDUCE_CRASH_H

#include "program/explore/recursions.h"

/* Adds a recursion with no call site but those of the file's cycle. Returns whether it found one.
 */
bool reduce_crash(struct oracle *oracle, struct bytes text, struct sites cycle, size_t usual_peak,
                  struct recursions *found);

#endif
