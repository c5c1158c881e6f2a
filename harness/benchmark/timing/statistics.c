#include "benchmark/timing/statistics.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* The lowest and the highest of six ratios hold the true median 31 times in 32. */
enum { FEWEST_QUIET_PROCESSES = 6 };

struct values {
    double *items;
    size_t count;
};

static int compare_values(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    if (first < second)
        return -1;
    if (first > second)
        return 1;
    return 0;
}

static void sort_values(struct values values) {
    assert(values.count > 0);
    qsort(values.items, values.count, sizeof *values.items, compare_values);
}

/* Leaves the values sorted. */
static double median_of(struct values values) {
    sort_values(values);
    double lower_middle = values.items[(values.count - 1) / 2];
    double upper_middle = values.items[values.count / 2];
    return (lower_middle + upper_middle) / 2;
}

/* Leaves the values sorted. */
static double lower_quartile_of(struct values values) {
    sort_values(values);
    return values.items[values.count / 4];
}

/* Some rounds or some processes, with a list for each of their figures. */
struct figures {
    struct values call_ns, page_faults, probe_ns, ratios;
};

static void add_figures(struct figures *figures, struct time_sample sample, double ratio) {
    APPEND(figures->call_ns, sample.call_ns);
    APPEND(figures->page_faults, sample.page_faults);
    APPEND(figures->probe_ns, sample.probe_ns);
    APPEND(figures->ratios, ratio);
}

static void free_figures(struct figures *figures) {
    free(figures->call_ns.items);
    free(figures->page_faults.items);
    free(figures->probe_ns.items);
    free(figures->ratios.items);
}

/* A ratio is spoilt if the core was shared during either of its two samples, so the slower of
 * their probes stands for the round. */
static double probe_of_round(const struct time_sample *row, size_t column) {
    return fmax(row[column].probe_ns, row[0].probe_ns);
}

struct process_time process_time_of(struct rounds rounds, size_t column) {
    size_t round_count = rounds.count / rounds.columns;
    struct values probes = {0};
    for (size_t round = 0; round < round_count; round++) {
        const struct time_sample *row = &rounds.items[round * rounds.columns];
        APPEND(probes, probe_of_round(row, column));
    }
    /* The fastest probe would be a poor standard, since even a shared core is fast now and then. */
    double slowest_quiet_ns = lower_quartile_of(probes) * QUIET_PROBE_RATIO;

    struct figures quiet = {0};
    for (size_t round = 0; round < round_count; round++) {
        const struct time_sample *row = &rounds.items[round * rounds.columns];
        struct time_sample sample = row[column];
        sample.probe_ns = probe_of_round(row, column);
        if (sample.probe_ns <= slowest_quiet_ns)
            add_figures(&quiet, sample, sample.call_ns / row[0].call_ns);
    }

    /* The round at the lower quartile is always quiet, so none of these lists is empty. */
    struct process_time time = {.sample.call_ns = median_of(quiet.call_ns),
                                .sample.page_faults = median_of(quiet.page_faults),
                                .sample.probe_ns = median_of(quiet.probe_ns),
                                .ratio = median_of(quiet.ratios),
                                .rounds = round_count,
                                .usual_probe_ns = median_of(probes)};
    free_figures(&quiet);
    free(probes.items);
    return time;
}

/* Returns the figures of the processes whose probe took at most `slowest_probe_ns`. The caller
 * frees them. */
static struct figures figures_of_processes(const struct process_times *times,
                                           double slowest_probe_ns) {
    struct figures figures = {0};
    for (size_t i = 0; i < times->count; i++) {
        const struct process_time *time = &times->items[i];
        if (time->sample.probe_ns <= slowest_probe_ns)
            add_figures(&figures, time->sample, time->ratio);
    }
    return figures;
}

/* Returns how many ratios the interval can leave out at each end. The number of ratios that lie
 * below the true median is binomial, with a mean of count / 2 and a standard deviation of
 * sqrt(count) / 2. It is within 2.5 deviations of that mean about 99 times in 100. */
static size_t outliers_at_each_end(size_t count) {
    const double deviations = 2.5;
    double mean = (double)count / 2;
    double standard_deviation = sqrt((double)count) / 2;
    return (size_t)fmax(0, mean - deviations * standard_deviation);
}

/* "Drift" is the factor by which a change in the core's speed may have changed the gap between two
 * cases. On a quiet machine it is the spread of the probes. */
static double drift_when_quiet(struct values probes) {
    sort_values(probes);
    return probes.items[probes.count - 1] / probes.items[0];
}

/* On a busy machine the drift is the square of the probe's slowdown, because a shared core that
 * makes the probe take 1.5 times as long can make real code take twice as long. */
static double drift_when_busy(const struct process_times *times, double fastest_probe_ns) {
    struct values usual_probes = {0};
    for (size_t i = 0; i < times->count; i++)
        APPEND(usual_probes, times->items[i].usual_probe_ns);
    double slowdown = median_of(usual_probes) / fastest_probe_ns;
    free(usual_probes.items);
    return slowdown * slowdown;
}

/* Multiplies the extra time that the slower of the two cases takes by `scale`. So a ratio never
 * crosses 1, and the effect is the same whichever case is the reference strategy. */
static double with_gap_scaled(double ratio, double scale) {
    if (ratio >= 1)
        return 1 + (ratio - 1) * scale;
    double inverse = 1 / ratio;
    return 1 / (1 + (inverse - 1) * scale);
}

static double lowered_by_drift(double ratio, double drift) {
    if (ratio > 1)
        return with_gap_scaled(ratio, 1 / drift);
    return with_gap_scaled(ratio, drift);
}

static double raised_by_drift(double ratio, double drift) {
    if (ratio > 1)
        return with_gap_scaled(ratio, drift);
    return with_gap_scaled(ratio, 1 / drift);
}

static struct estimate estimate_of_figures(struct figures figures, size_t outliers, double drift) {
    sort_values(figures.ratios);
    double low = figures.ratios.items[outliers];
    double high = figures.ratios.items[figures.ratios.count - 1 - outliers];
    return (struct estimate){.ratio = median_of(figures.ratios),
                             .low = lowered_by_drift(low, drift),
                             .high = raised_by_drift(high, drift),
                             .call_ns = median_of(figures.call_ns),
                             .page_faults = median_of(figures.page_faults)};
}

static struct estimate estimate_when_busy(const struct process_times *times,
                                          double fastest_probe_ns) {
    struct figures all = figures_of_processes(times, INFINITY);
    double drift = drift_when_busy(times, fastest_probe_ns);
    const size_t no_outliers = 0;
    struct estimate estimate = estimate_of_figures(all, no_outliers, drift);
    estimate.was_busy = true;
    free_figures(&all);
    return estimate;
}

struct estimate estimate_from(const struct process_times *times, double fastest_probe_ns) {
    struct figures quiet = figures_of_processes(times, fastest_probe_ns * QUIET_PROBE_RATIO);
    struct estimate estimate;
    if (quiet.ratios.count < FEWEST_QUIET_PROCESSES) {
        estimate = estimate_when_busy(times, fastest_probe_ns);
    } else {
        size_t outliers = outliers_at_each_end(quiet.ratios.count);
        estimate = estimate_of_figures(quiet, outliers, drift_when_quiet(quiet.probe_ns));
    }
    free_figures(&quiet);
    return estimate;
}

/* The smaller a difference is, the narrower its interval must be to show it. The gap and the width
 * are both shares: of the slower time, and of the ratio. */
bool is_noisy(struct estimate estimate) {
    const double width_allowed_for_equals = 0.007; /* under the 1% that counts as a difference */
    const double width_allowed_per_gap = 0.2;
    double faster_to_slower = fmin(estimate.ratio, 1 / estimate.ratio);
    double gap = 1 - faster_to_slower;
    double allowed_width = width_allowed_for_equals + width_allowed_per_gap * gap;
    double width = (estimate.high - estimate.low) / estimate.ratio;
    return estimate.was_busy || width > allowed_width;
}

/* The last digit that is shown is in the same decimal place as the first digit of the interval's
 * width. But a ratio that differs from 1 gets enough digits not to be rounded to 1. */
unsigned long supported_digits(struct estimate estimate) {
    enum { FEWEST_DIGITS = 2, MOST_DIGITS = 4 };
    const double smallest_difference = 0.01;
    double width = estimate.high - estimate.low;
    double distance_from_one = fmax(smallest_difference, fabs(estimate.ratio - 1));
    double first_place = floor(log10(estimate.ratio));
    double last_place = floor(log10(fmin(width, distance_from_one)));
    double digits = first_place - last_place + 1;
    return (unsigned long)fmax(FEWEST_DIGITS, fmin(MOST_DIGITS, digits));
}
