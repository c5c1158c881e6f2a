#include "benchmark/timing/statistics.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* Enough for their lowest and their highest to hold the median 31 times in 32. */
enum { FEWEST_QUIET_PROCESSES = 6 };

struct values {
    double *items;
    size_t count;
};

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts them. */
static double median_of(struct values values) {
    assert(values.count > 0);
    qsort(values.items, values.count, sizeof *values.items, ascending);
    return (values.items[(values.count - 1) / 2] + values.items[values.count / 2]) / 2;
}

/* The median of each field of those that were probed at `slowest_ns` or less. The caller frees
 * `ratios`, which holds theirs in order. */
static struct process_time median_of_quiet(const struct process_time *each, size_t count,
                                           double slowest_ns, struct values *ratios) {
    struct values times = {0}, faults = {0}, probes = {0};
    *ratios = (struct values){0};
    for (; count--; each++)
        if (each->sample.probe_ns <= slowest_ns) {
            APPEND(times, each->sample.call_ns);
            APPEND(faults, each->sample.page_faults);
            APPEND(probes, each->sample.probe_ns);
            APPEND(*ratios, each->ratio);
        }
    struct process_time median = {{median_of(times), median_of(faults), median_of(probes)},
                                  .ratio = median_of(*ratios)};
    free(times.items);
    free(faults.items);
    free(probes.items);
    return median;
}

struct process_time process_time_of(struct rounds rounds, size_t column) {
    size_t count = rounds.count / rounds.columns;
    struct process_time *each = resize(NULL, count, sizeof *each);
    struct values probes = {0}, ratios;
    for (size_t i = 0; i < count; i++) {
        const struct time_sample *row = rounds.items + i * rounds.columns;
        each[i] = (struct process_time){row[column], .ratio = row[column].call_ns / row[0].call_ns};
        each[i].sample.probe_ns = fmax(row[column].probe_ns, row[0].probe_ns);
        APPEND(probes, each[i].sample.probe_ns);
    }
    double usual_probe_ns = median_of(probes);
    /* Not the very fastest, which a shared core reaches now and then. */
    double quietest_ns = probes.items[count / 4];
    struct process_time time =
        median_of_quiet(each, count, quietest_ns * QUIET_PROBE_RATIO, &ratios);
    time.rounds = count;
    time.usual_probe_ns = usual_probe_ns;
    free(each);
    free(probes.items);
    free(ratios.items);
    return time;
}

/* Scales the extra time that the slower of the two cases takes. It never moves a ratio across 1. */
static double with_gap_scaled(double ratio, double scale) {
    return ratio >= 1 ? 1 + (ratio - 1) * scale : 1 / with_gap_scaled(1 / ratio, scale);
}

struct estimate estimate_from(const struct process_times *times, double fastest_probe_ns) {
    double quiet_ns = fastest_probe_ns * QUIET_PROBE_RATIO;
    double fastest_quiet_ns = INFINITY, slowest_quiet_ns = 0;
    struct values usual_probes = {0};
    size_t quiet_count = 0;
    for (const struct process_time *each = times->items; each < times->items + times->count;
         each++) {
        APPEND(usual_probes, each->usual_probe_ns);
        if (each->sample.probe_ns <= quiet_ns) {
            quiet_count++;
            fastest_quiet_ns = fmin(fastest_quiet_ns, each->sample.probe_ns);
            slowest_quiet_ns = fmax(slowest_quiet_ns, each->sample.probe_ns);
        }
    }
    bool was_busy = quiet_count < FEWEST_QUIET_PROCESSES;
    struct values ratios;
    struct process_time median =
        median_of_quiet(times->items, times->count, was_busy ? INFINITY : quiet_ns, &ratios);
    /* How many lie below the true median is binomial: this is 2.5 deviations from half. */
    double count = (double)ratios.count;
    size_t dropped = was_busy ? 0 : (size_t)fmax(0, count / 2 - 1.25 * sqrt(count));
    double low = ratios.items[dropped], high = ratios.items[ratios.count - 1 - dropped];
    free(ratios.items);
    /* Squared, since a core that slows the probe by half can halve the speed of real code. */
    double drift = was_busy ? pow(median_of(usual_probes) / fastest_probe_ns, 2)
                            : slowest_quiet_ns / fastest_quiet_ns;
    free(usual_probes.items);
    return (struct estimate){.ratio = median.ratio,
                             .low = with_gap_scaled(low, low > 1 ? 1 / drift : drift),
                             .high = with_gap_scaled(high, high > 1 ? drift : 1 / drift),
                             .call_ns = median.sample.call_ns,
                             .page_faults = median.sample.page_faults,
                             .was_busy = was_busy};
}

/* The smaller a difference is, the narrower its interval must be to show it. */
bool is_noisy(struct estimate estimate) {
    const double width_for_equals = 0.007; /* under the 1% that counts as a difference */
    double gap = 1 - fmin(estimate.ratio, 1 / estimate.ratio);
    double width = (estimate.high - estimate.low) / estimate.ratio;
    return estimate.was_busy || width > width_for_equals + gap / 5;
}

/* The last digit that is shown is in the place of the first digit of the interval's width. But a
 * ratio that differs from 1 must not be rounded to 1. */
unsigned long supported_digits(struct estimate estimate) {
    double finest = fmin(estimate.high - estimate.low, fmax(0.01, fabs(estimate.ratio - 1)));
    double digits = 1 + floor(log10(estimate.ratio)) - floor(log10(finest));
    return (unsigned long)fmax(2, fmin(4, digits));
}
