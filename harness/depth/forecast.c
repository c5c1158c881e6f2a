#include "depth/forecast.h"

#include "depth/select_runs.h"

#include <math.h>

/* Less work than this is mostly noise. */
static const double LEAST_WORK_SECONDS = 0.001;

/* Bignum work is about quadratic in n. The cap keeps a noisy time from ruling a run out. */
static const double STEEPEST_POWER = 2.2, EXPLOSIVE_POWER = 4.5;

struct time_trend time_trend_up_to(struct observations runs, unsigned long n) {
    const struct observation *near = last_that(runs, survived, n + 1);
    const struct observation *far = near ? last_that(runs, survived, near->n - near->n / 4) : NULL;
    if (!far || !far->n)
        return (struct time_trend){.n = n};
    struct time_trend trend = {.n = near->n, .start_up = near->seconds};
    for (size_t i = 0; i < runs.count; i++)
        if (survived(runs.items[i].status))
            trend.start_up = fmin(trend.start_up, runs.items[i].seconds);
    trend.work = near->seconds - trend.start_up;
    if (trend.work < LEAST_WORK_SECONDS)
        return (struct time_trend){.n = n};
    /* Start-up varies from run to run, so less work than a share of it cannot be told from none. */
    double gain = log(trend.work / fmax(far->seconds - trend.start_up, trend.start_up / 4));
    double power = gain / log((double)near->n / (double)far->n);
    trend.explodes = power > EXPLOSIVE_POWER;
    trend.rate =
        trend.explodes ? gain / (double)(near->n - far->n) : fmax(1, fmin(STEEPEST_POWER, power));
    return trend;
}

double seconds_at(struct time_trend trend, unsigned long n) {
    double gain = trend.explodes ? exp(trend.rate * (double)(n - trend.n))
                                 : pow((double)n / fmax(1, (double)trend.n), trend.rate);
    return trend.start_up + trend.work * gain;
}
