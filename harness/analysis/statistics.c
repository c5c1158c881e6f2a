#include "analysis/statistics.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* The share by which the gap between two cases may differ a few seconds later. */
static const double DRIFT = 0.25;

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median_of(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

/* Scales the extra time that the slower of the two cases takes. It never moves a ratio across 1. */
static double with_gap_scaled(double ratio, double scale) {
    return ratio >= 1 ? 1 + (ratio - 1) * scale : 1 / with_gap_scaled(1 / ratio, scale);
}

struct estimate estimate_ratio(double *ratios, double *baseline_times, size_t count) {
    const double steady_spread = 1.05;
    qsort(baseline_times, count, sizeof *baseline_times, ascending);
    bool was_steady = baseline_times[count - 2] <= steady_spread * baseline_times[1];
    size_t dropped = was_steady ? 1 : 0;
    double median = median_of(ratios, count);
    double low = ratios[dropped], high = ratios[count - 1 - dropped];
    return (struct estimate){median, with_gap_scaled(low, low > 1 ? 1 - DRIFT : 1 + DRIFT),
                             with_gap_scaled(high, high > 1 ? 1 + DRIFT : 1 - DRIFT)};
}

/* The last digit that is shown is in the place of the first digit of the interval's width. */
unsigned long supported_digits(struct estimate estimate) {
    double digits = 1 + floor(log10(estimate.median)) - floor(log10(estimate.high - estimate.low));
    return (unsigned long)fmax(1, fmin(4, digits));
}
