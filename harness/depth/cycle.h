/* Finds the frames that repeat in the backtrace of an overflow. */
#ifndef RECBENCH_DEPTH_CYCLE_H
#define RECBENCH_DEPTH_CYCLE_H

#include "depth/backtrace.h"
#include "results/record.h"

/* Empty if nothing repeats. Its texts are the backtrace's own. */
struct cycle cycle_in(const struct backtrace *backtrace);

struct frame largest_frame_in(const struct backtrace *backtrace);

/* How many steps of n one turn of the cycle serves, if that is several; else NONE. */
unsigned long levels_in(struct cycle cycle, double bytes_per_level);

/* A function that calls itself from several places can seem to have a cycle of many levels. If each
 * of those has the same functions, this returns the first. */
struct cycle fewest_levels_of(struct cycle cycle, double bytes_per_level);

#endif
