/* Forecasts how long a run will take. A forecast only picks the next n: no verdict rests on one. */
#ifndef RECBENCH_DEPTH_FORECAST_H
#define RECBENCH_DEPTH_FORECAST_H

#include "depth/observation.h"

/* How the time was growing at one run that survived. */
struct time_trend {
    unsigned long n;
    /* The seconds of that run are in two parts: what every run takes, and what depends on n. */
    double start_up, work;
    bool explodes; /* the work grows faster than any usual power of n */
    /* The work goes as n to the power of `rate`, or as exp(rate * n) if it explodes. */
    double rate;
};

/* The trend at the largest run up to n. If the runs are too few or too quick to show a trend, the
 * result forecasts no time at all. */
struct time_trend time_trend_up_to(struct observations runs, unsigned long n);

/* The n must be no smaller than the trend's own. */
double seconds_at(struct time_trend trend, unsigned long n);

#endif
