#include "depth/forecast.h"

#include "depth/select_runs.h"

#include <math.h>

/* Less work than this is mostly noise. */
static const double LEAST_WORK_SECONDS = 0.001;

/* Bignum work is about quadratic in n. The cap keeps a noisy time from ruling a run out. */
static const double STEEPEST_POWER = 2.2, EXPLOSIVE_POWER = 4.5;

struct pace pace_up_to(struct evidence runs, unsigned long n) {
    const struct observation *near = last_that(runs, survived, n + 1);
    const struct observation *far = near ? last_that(runs, survived, near->n - near->n / 4) : NULL;
    if (!far || !far->n)
        return (struct pace){.n = n};
    struct pace pace = {.n = near->n, .start_up = near->seconds};
    for (size_t i = 0; i < runs.count; i++)
        if (survived(runs.items[i].status))
            pace.start_up = fmin(pace.start_up, runs.items[i].seconds);
    pace.work = near->seconds - pace.start_up;
    if (pace.work < LEAST_WORK_SECONDS)
        return (struct pace){.n = n};
    /* Start-up varies from run to run, so less work than a share of it cannot be told from none. */
    double gain = log(pace.work / fmax(far->seconds - pace.start_up, pace.start_up / 4));
    double power = gain / log((double)near->n / (double)far->n);
    pace.explodes = power > EXPLOSIVE_POWER;
    pace.rate =
        pace.explodes ? gain / (double)(near->n - far->n) : fmax(1, fmin(STEEPEST_POWER, power));
    return pace;
}

double seconds_at(struct pace pace, unsigned long n) {
    double gain = pace.explodes ? exp(pace.rate * (double)(n - pace.n))
                                : pow((double)n / fmax(1, (double)pace.n), pace.rate);
    return pace.start_up + pace.work * gain;
}
