/* Finds the cycle of a recursion: the frames that repeat in the backtrace of an overflow. */
#ifndef RECBENCH_DEPTH_CYCLE_H
#define RECBENCH_DEPTH_CYCLE_H

#include "depth/backtrace.h"
#include "results/record.h"

/* The cycle is empty if nothing repeats. Its list is permanent, and its texts point into the
 * backtrace. */
struct cycle cycle_in(const struct backtrace *backtrace);

/* The frame's texts point into the backtrace. */
struct frame largest_frame_in(const struct backtrace *backtrace);

/* Returns how many levels, or steps of n, one turn of the cycle serves. Returns NONE unless that is
 * clearly two or more. `bytes_per_level` may be NAN. */
unsigned long levels_in(struct cycle cycle, double bytes_per_level);

/* A function that calls itself from several places can seem to have a cycle of many levels. If each
 * level has the same functions, this returns the first level, and otherwise the whole cycle. The
 * result shares the given list. */
struct cycle fewest_levels_of(struct cycle cycle, double bytes_per_level);

#endif
