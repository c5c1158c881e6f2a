/* The median, with an interval that assumes nothing of the distribution. */
#ifndef RECBENCH_STATISTICS_H
#define RECBENCH_STATISTICS_H

#include <stddef.h>

struct estimate {
    double median, low, high;
};

/* Sorts the samples. */
double median_of(double *samples, size_t count);

/* From each of ten or more processes, a ratio and the time of its baseline. Both are sorted.
 *
 * The interval runs from the second-lowest ratio to the second-highest. If the baseline's own time
 * moved, then other work was sharing the core. A ratio drifts with that work, more slowly than the
 * processes follow each other, and so the interval then takes in all of them. Such work may
 * also start or stop after the last process, so each end is moved out by a share of its gap to 1.
 */
struct estimate estimate_ratio(double *ratios, double *baseline_times, size_t count);

/* How many significant digits of the median its interval supports: from 1 to 4. */
unsigned long supported_digits(struct estimate estimate);

#endif
