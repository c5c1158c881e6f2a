/* The median, with an interval that assumes nothing of the distribution. */
#ifndef RECBENCH_STATISTICS_H
#define RECBENCH_STATISTICS_H

#include <stddef.h>

struct estimate {
    double median, low, high;
};

/* Sorts the samples. From six samples up, low and high enclose the true median with at least 95%
 * confidence; below that they are the extremes. */
struct estimate estimate_median(double *samples, size_t count);

/* How many significant digits of the median its interval supports: from 1 to 4. */
unsigned long supported_digits(struct estimate estimate);

#endif
