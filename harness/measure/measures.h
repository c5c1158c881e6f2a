/* The measures. Each returns records of the results document (docs/results-format.md), and none
 * prints. The caller owns the records. */
#ifndef RECBENCH_MEASURES_H
#define RECBENCH_MEASURES_H

#include "base/catalog.h"
#include "measure/search.h"

#include <jansson.h>

json_t *measure_stack(const struct implementation *item, unsigned long n, struct limits limits);
json_t *measure_value(const struct implementation *item, unsigned long n, struct limits limits,
                      bool show_streams);
json_t *measure_instructions(const struct implementation *item, unsigned long n,
                             struct limits limits);

struct growth measure_growth(const struct implementation *item, struct limits limits);
json_t *growth_record(const struct implementation *item, const struct growth *growth);

struct threshold_plan {
    struct limits limits;
    unsigned long range;     /* how far to try a case whose stack is not linear */
    double forecast_seconds; /* the dearest probe worth making; 0 to leave the clock out of it */
    int64_t deadline_ns;     /* when the whole search must end, by clock_ns; 0 for never */
};

struct threshold measure_threshold(const struct implementation *item, const struct growth *growth,
                                   struct threshold_plan plan);
json_t *threshold_record(const struct implementation *item, const struct threshold *threshold,
                         size_t stack_bytes);

/* How far the case or its function says to try. */
unsigned long threshold_range(const struct implementation *item);

/* Times cases of one function against each other, and appends a record for each. Ratios are to
 * the `baseline` strategy of the same build. */
void measure_time(json_t *records, struct cases cases, const char *baseline, unsigned long n,
                  struct limits limits, double seconds_per_case);

#endif
