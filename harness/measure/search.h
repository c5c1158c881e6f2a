/* Finds the n at which a case stops fitting its stack. It knows nothing of processes: the caller
 * supplies the probe. It reports only what probes showed; a prediction just picks the next one. */
#ifndef RECBENCH_SEARCH_H
#define RECBENCH_SEARCH_H

#include "measure/growth.h"

/* Stands for "no such n". */
#define NO_N (~0UL)

struct search {
    probe_fn *probe;
    void *context;
    size_t stack_bytes;
    double bytes_per_level; /* 0 unless the stack is linear */
    bool may_be_irregular;  /* neither linear nor constant */
    unsigned long range;    /* how far to try, unless the stack is linear */
    double seconds;         /* a probe forecast to take longer is not made; 0 to make them all */
};

enum threshold_status {
    THRESHOLD_EXACT,
    THRESHOLD_NONE,
    THRESHOLD_TOO_SLOW,
    THRESHOLD_IRREGULAR,
    THRESHOLD_FAULT,
};

struct threshold {
    unsigned long completes_at, overflows_at, estimated_at; /* or NO_N */
    enum run_status limited_by;                             /* how it failed at overflows_at */
    struct outcome stop; /* RUN_OK, or what cut the search short */
    unsigned long stopped_at;
    double seconds_needed;      /* a forecast for one run at estimated_at */
    bool linear, still_growing; /* the latter: more slowly than n */
    int probes;
};

struct threshold threshold_unknown(bool linear);
struct threshold search_threshold(const struct search *search);

/* Adds one run to what has been seen. */
void threshold_observe(struct threshold *threshold, unsigned long n, const struct outcome *outcome);

enum threshold_status threshold_status(const struct threshold *threshold);

#endif
