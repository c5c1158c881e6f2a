/* The child's side of a time comparison: many short rounds, each of which samples every case, in
 * rotating order. Whatever disturbs the machine then falls on all cases alike. */
#ifndef RECBENCH_ROUNDS_H
#define RECBENCH_ROUNDS_H

#include "impl.h"
#include "run/job.h"

/* Seven is the fewest whose extremes enclose the median with 95% confidence and whose median is
 * one of them. */
enum { FEWEST_ROUNDS = 7, MOST_ROUNDS = 1001 };

/* Checks every value, against `expected` or, if that is NULL, against the case's first. */
void rounds_time(const struct job *job, const struct function_spec *function, mpz_srcptr expected,
                 struct outcome *outcome);

#endif
