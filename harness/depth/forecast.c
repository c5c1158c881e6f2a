/* Extends the times of two earlier runs to a larger n, as a power of n or as an exponential. */
#include "depth/forecast.h"

#include "depth/select_runs.h"

#include <math.h>

/* Less work than this is mostly noise. */
static const double LEAST_WORK_SECONDS = 0.001;

/* Start-up varies from run to run, so less work than this share of it cannot be told from none. */
static const double START_UP_NOISE_SHARE = 0.25;

/* Work is taken to be at least linear in n. Bignum work is about quadratic, and the upper bound
 * keeps one noisy time from ruling a run out. */
static const double GENTLEST_POWER = 1;
static const double STEEPEST_POWER = 2.2;

/* Neither ordinary work nor noise gives a power above this, so such work is exponential. */
static const double EXPLOSIVE_POWER = 4.5;

/* The two runs lie at least the larger n divided by this apart, so that their times differ. */
enum { LEAST_GAP_DIVISOR = 4 };

static double seconds_of_quickest(struct observations runs) {
    double seconds = INFINITY;
    for (size_t i = 0; i < runs.count; i++)
        if (survived(runs.items[i].status))
            seconds = fmin(seconds, runs.items[i].seconds);
    return seconds;
}

struct time_trend time_trend_up_to(struct observations runs, unsigned long n) {
    const struct time_trend no_trend = {.n = n};
    const struct observation *larger = last_below(runs, survived, n + 1);
    if (!larger)
        return no_trend;
    unsigned long least_gap = larger->n / LEAST_GAP_DIVISOR;
    const struct observation *smaller = last_below(runs, survived, larger->n - least_gap);
    if (!smaller || smaller->n == 0)
        return no_trend;

    double start_up = seconds_of_quickest(runs);
    double work = larger->seconds - start_up;
    if (work < LEAST_WORK_SECONDS)
        return no_trend;
    double smaller_work = fmax(smaller->seconds - start_up, start_up * START_UP_NOISE_SHARE);
    double log_of_gain = log(work / smaller_work);
    double power = log_of_gain / log((double)larger->n / (double)smaller->n);

    struct time_trend trend = {
        .n = larger->n, .start_up = start_up, .work = work, .explodes = power > EXPLOSIVE_POWER};
    if (trend.explodes)
        trend.rate = log_of_gain / (double)(larger->n - smaller->n);
    else
        trend.rate = fmax(GENTLEST_POWER, fmin(STEEPEST_POWER, power));
    return trend;
}

double seconds_at(struct time_trend trend, unsigned long n) {
    double gain;
    if (trend.explodes)
        gain = exp(trend.rate * (double)(n - trend.n));
    else
        gain = pow((double)n / fmax(1, (double)trend.n), trend.rate);
    return trend.start_up + trend.work * gain;
}
