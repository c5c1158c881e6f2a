#include "benchmark/worker/stopwatch.h"

#include "benchmark/worker/core.h"

#include <math.h>
#include <sys/resource.h>

/* A sample that is shorter than this cannot contain another process's time slice. */
enum { SHORTEST_TIME_SLICE_NS = 250000 };

static struct resource_use resource_use_now(void) {
    double cpu_seconds = cpu_seconds_of(0);
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return (struct resource_use){.cpu_seconds = cpu_seconds,
                                 .sleeps = usage.ru_nvcsw,
                                 .page_faults = usage.ru_minflt + usage.ru_majflt};
}

/* The clock is read last here, and first in stopwatch_read, so the other readings are not timed. */
struct stopwatch stopwatch_start(void) {
    struct stopwatch stopwatch;
    stopwatch.probe_ns = core_probe_ns();
    stopwatch.use = resource_use_now();
    stopwatch.start_ns = clock_ns();
    return stopwatch;
}

struct time_sample stopwatch_read(const struct stopwatch *stopwatch) {
    double elapsed_ns = (double)(clock_ns() - stopwatch->start_ns);
    struct resource_use before = stopwatch->use;
    struct resource_use after = resource_use_now();
    double probe_after_ns = core_probe_ns();

    /* If the code never slept, then any time beyond its CPU time went to another process. */
    bool slept = after.sleeps != before.sleeps;
    if (elapsed_ns >= SHORTEST_TIME_SLICE_NS && !slept) {
        double cpu_ns = (after.cpu_seconds - before.cpu_seconds) * 1e9;
        elapsed_ns = fmin(elapsed_ns, cpu_ns);
    }
    return (struct time_sample){.call_ns = fmax(1, elapsed_ns),
                                .page_faults = (double)(after.page_faults - before.page_faults),
                                .probe_ns = fmax(stopwatch->probe_ns, probe_after_ns)};
}
