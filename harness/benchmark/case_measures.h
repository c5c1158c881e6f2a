/* The measures that only a case has, since they look inside its worker. */
#ifndef RECBENCH_CASE_MEASURES_H
#define RECBENCH_CASE_MEASURES_H

#include "benchmark/case_subject.h"

struct record measure_value(const struct catalog *catalog, const struct built_case *item,
                            unsigned long n, struct limits limits, bool show_streams);

/* `counter` is the function's worker for that build, under Callgrind. It is slow to start, so the
 * cases share it. */
struct record measure_instructions(const struct catalog *catalog, const struct built_case *item,
                                   unsigned long n, struct limits limits, struct worker *counter);

/* These append a record only if there is something to show. */
void measure_trace(const struct catalog *catalog, const struct built_case *item, unsigned long n,
                   struct limits limits, struct records *records);
void measure_machine_code(const struct built_case *item, struct records *records);

struct timing_request {
    const char *baseline;
    unsigned long n;
    struct limits limits;
    bool is_cold;
    double seconds_per_case; /* of rounds, over the processes that every case gets */
    double spare_time;       /* for noisy cases, as a multiple of the time that those took */
};

/* Times cases of one function and build against each other, and appends a record for each. Nothing
 * else may run meanwhile. */
void measure_time(const struct catalog *catalog, struct cases cases, struct timing_request request,
                  struct records *records);

#endif
