#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The chance that exactly `below` of `count` samples fall below the true median. */
static double binomial(double count, double below) {
    return exp(lgamma(count + 1) - lgamma(below + 1) - lgamma(count - below + 1) - count * M_LN2);
}

struct estimate estimate_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    size_t dropped = 0;
    double tail = binomial((double)count, 0);
    while ((tail += binomial((double)count, (double)dropped + 1)) <= 0.025)
        dropped++;
    return (struct estimate){.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2,
                             .low = samples[dropped],
                             .high = samples[count - 1 - dropped]};
}

/* The last digit that is shown is in the place of the first digit of the interval's width. */
unsigned long supported_digits(struct estimate estimate) {
    double digits = 1 + floor(log10(estimate.median)) - floor(log10(estimate.high - estimate.low));
    return (unsigned long)fmax(1, fmin(4, digits));
}
