/* The measures of depth. They work on any subject. */
#ifndef RECBENCH_DEPTH_MEASURES_H
#define RECBENCH_DEPTH_MEASURES_H

#include "depth/run_history.h"
#include "depth/search_bounds.h"
#include "results/record.h"

/* The peak stack at one n, with the heap if the subject counts that. */
struct record measure_stack(struct run_history *history, unsigned long n);

/* The stack of a program that has no n, with the cycle if it overflows. */
struct record measure_command(struct run_history *history);

/* Take it after the other measures, so that it is checked against their runs too. */
struct record measure_growth(struct run_history *history, const struct query *query);

/* Take the smaller stacks first, since their runs can stand for larger ones. If the query has an
 * `at_least`, sets `shortfall` to why that was not met, or to NULL. */
struct record measure_threshold(struct run_history *history, const struct query *query,
                                size_t stack_bytes, const char **shortfall);

/* An n that overflows that stack wherever the kernel starts it, or NONE if none was found. */
unsigned long find_reliable_overflow(struct run_history *history, const struct record *threshold);

#endif
