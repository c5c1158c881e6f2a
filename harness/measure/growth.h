/* How peak stack grows with n. It knows nothing of processes: the caller supplies the peaks. */
#ifndef RECBENCH_GROWTH_H
#define RECBENCH_GROWTH_H

#include "run/job.h"

enum growth_class { GROWTH_CONSTANT, GROWTH_LOGARITHMIC, GROWTH_LINEAR, GROWTH_CLASSES };
extern const char *const growth_class_names[GROWTH_CLASSES];

struct growth {
    struct outcome failure; /* RUN_OK, or the run that prevented a fit */
    unsigned long failed_at;
    enum growth_class kind;
    double bytes_per_level; /* over the span below */
    unsigned long from_n, to_n;
    bool accelerating; /* linear at least: the slope was still rising steeply */
};

typedef struct outcome probe_fn(void *context, unsigned long n);

/* Probes ever larger n, never past `largest_n`, until the class is clear. A stack that has not
 * grown yet is followed as far as `usual_n`. */
struct growth growth_fit(probe_fn *probe, void *context, unsigned long usual_n,
                         unsigned long largest_n);

/* The class of that name, or GROWTH_CLASSES. */
enum growth_class growth_class_named(const char *name);

#endif
