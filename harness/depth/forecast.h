/* Guesses how long a run will take. A guess only picks the next n: no verdict rests on one. */
#ifndef RECBENCH_DEPTH_FORECAST_H
#define RECBENCH_DEPTH_FORECAST_H

#include "depth/observation.h"

/* How the time was growing at the nearest run that finished. */
struct time_trend {
    unsigned long n;
    double start_up, work; /* that run's seconds, in two parts */
    bool explodes;         /* faster than any power of n that real work has */
    double rate;           /* the power of n; or, if it explodes, the growth for each unit of n */
};

struct time_trend time_trend_up_to(struct observations runs, unsigned long n);

double seconds_at(struct time_trend trend, unsigned long n);

#endif
