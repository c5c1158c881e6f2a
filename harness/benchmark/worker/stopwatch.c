#include "benchmark/worker/stopwatch.h"

#include "benchmark/worker/core.h"

#include <math.h>
#include <sys/resource.h>

enum { SHORTEST_TIME_SLICE_NS = 250000 };

static struct stopwatch usage_now(void) {
    struct rusage usage;
    double cpu_seconds = cpu_seconds_of(0);
    getrusage(RUSAGE_THREAD, &usage);
    return (struct stopwatch){.cpu_seconds = cpu_seconds,
                              .sleeps = usage.ru_nvcsw,
                              .page_faults = usage.ru_minflt + usage.ru_majflt};
}

struct stopwatch stopwatch_start(void) {
    double probe_ns = core_probe_ns();
    struct stopwatch started = usage_now();
    started.probe_ns = probe_ns;
    started.start_ns = clock_ns();
    return started;
}

struct time_sample stopwatch_read(const struct stopwatch *started) {
    double ns = (double)(clock_ns() - started->start_ns);
    struct stopwatch now = usage_now();
    /* If the code never slept, any time beyond its CPU time went to another process. */
    if (ns >= SHORTEST_TIME_SLICE_NS && now.sleeps == started->sleeps)
        ns = fmin(ns, 1e9 * (now.cpu_seconds - started->cpu_seconds));
    return (struct time_sample){.call_ns = fmax(1, ns),
                                .page_faults = (double)(now.page_faults - started->page_faults),
                                .probe_ns = fmax(started->probe_ns, core_probe_ns())};
}
