/* The measures of depth. They work on any subject. */
#ifndef RECBENCH_DEPTH_H
#define RECBENCH_DEPTH_H

#include "depth/search_bounds.h"
#include "depth/run_history.h"
#include "results/record.h"

/* `has_reference` is false for a case whose value only a baseline can check. */
struct record measure_stack(struct logbook *book, unsigned long n, bool has_reference);

/* The stack of a program that has no n, with the cycle if it overflows. */
struct record measure_command(struct logbook *book);

/* Take it after the other measures, so that it is checked against their runs too. */
struct record measure_growth(struct logbook *book, const struct request *request);

/* Take the smaller stacks first, since their runs can stand for larger ones. If the request has an
 * `at_least`, sets `shortfall` to why that was not met, or to NULL. */
struct record measure_threshold(struct logbook *book, const struct request *request,
                                size_t stack_bytes, const char **shortfall);

/* An n that overflows that stack wherever the kernel starts it, or NONE if none was found. */
unsigned long find_sure_overflow(struct logbook *book, const struct record *threshold);

#endif
