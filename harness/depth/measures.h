/* The measures of depth. Each takes the history of any subject, makes the runs that it still needs,
 * and returns a finished record. */
#ifndef RECBENCH_DEPTH_MEASURES_H
#define RECBENCH_DEPTH_MEASURES_H

#include "depth/run_history.h"
#include "depth/search_bounds.h"
#include "results/record.h"

/* The peak stack at one n, with the heap if the subject counts that. */
struct record measure_stack(struct run_history *history, unsigned long n);

/* The stack of a program that has no n, with the cycle if it overflows. */
struct record measure_command(struct run_history *history);

/* How the stack grows with n. Call this after the other measures, so that the class is checked
 * against their runs too. */
struct record measure_growth(struct run_history *history, const struct query *query);

/* The verdict on one stack. Call this for the smaller stacks first, since their runs can be reused
 * for larger ones. If the query has an `at_least`, `*shortfall` is set to why that was not met, or
 * to NULL. Otherwise `shortfall` is not used. */
struct record measure_threshold(struct run_history *history, const struct query *query,
                                size_t stack_bytes, const char **shortfall);

/* Takes a threshold that overflows. Returns an n that overflows its stack wherever the kernel
 * starts that, or NONE if none was found. */
unsigned long find_reliable_overflow(struct run_history *history, const struct record *record);

#endif
