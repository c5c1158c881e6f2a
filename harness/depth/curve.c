/* Classifies the growth of a curve, and finds its falls and spikes. */
#include "depth/curve.h"

#include "base/memory.h"
#include "depth/subject.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A signal or a lazily bound call can add this much to any one run. */
    SPIKE_NOISE_BYTES = 4096,
    /* A JIT compiler's own threads can add this much, depending on how far they have got. */
    JIT_NOISE_BYTES = 256 * 1024,
};

/* The powers of n that each class may show. The ranges overlap because an estimate is rough, and
 * the first range that fits is taken, so a doubtful curve gets the faster class. */
static const struct {
    double above, up_to;
    enum growth_class kind;
} power_ranges[] = {
    {1.02, INFINITY, GROWTH_SUPERLINEAR},
    {0.85, 1.15, GROWTH_LINEAR},
    {0.15, 0.85, GROWTH_SUBLINEAR},
    {-INFINITY, 0.3, GROWTH_LOGARITHMIC},
};

static double slope_over(const struct spans *spans, size_t span) {
    return slope_between(spans->ends[span + 1], spans->ends[span]);
}

/* The logarithmic mean of a span's ends. A logarithm has its average slope at exactly this n. */
static double middle_of(const struct spans *spans, size_t span) {
    unsigned long from_n = spans->ends[span + 1].n;
    unsigned long to_n = spans->ends[span].n;
    return (double)(to_n - from_n) / log((double)to_n / (double)from_n);
}

/* Estimates the power of n from this span and the one before it. A logarithm gives 0, a square
 * root 0.5 and a line 1. The slope of n^p goes as n^(p - 1), and slopes are compared rather than
 * peaks because the constant part of the stack does not affect them. */
static double power_at(const struct spans *spans, size_t span) {
    double slope_ratio = slope_over(spans, span) / slope_over(spans, span + 1);
    double n_ratio = middle_of(spans, span) / middle_of(spans, span + 1);
    return 1 + log(slope_ratio) / log(n_ratio);
}

/* The curve must have risen in all three spans. Both estimates must fall in one class. */
static enum growth_class class_by_power(const struct spans *spans) {
    double last = power_at(spans, 0);
    double previous = power_at(spans, 1);
    double lower = fmin(last, previous);
    double higher = fmax(last, previous);
    for (size_t i = 0; i < COUNT_OF(power_ranges); i++)
        if (lower > power_ranges[i].above && higher <= power_ranges[i].up_to)
            return power_ranges[i].kind;
    return GROWTH_NO_CLASS;
}

static bool rises_in_every_span(const struct spans *spans) {
    for (size_t span = 0; span < MOST_SPANS; span++)
        if (rise_over(spans, span) <= 0)
            return false;
    return true;
}

/* No recursion adds less than this to the stack each time that n rises by one. */
enum { LEAST_GROWTH_BYTES_PER_LEVEL = 1 };

/* `whole_rise` is the distance in bytes from the first peak to the highest. */
static enum growth_class class_of(const struct curve *curve, const struct spans *spans,
                                  unsigned long whole_rise) {
    /* A library's scratch space can make a gentle line too, but one that falls and stays down. */
    bool is_scratch_line = curve->fell && !curve->is_rising && !is_a_recursion(curve->line);
    if (curve->line.holds && !is_scratch_line)
        return GROWTH_LINEAR;
    if (curve->spike != NONE || spans->count == 0)
        return GROWTH_NO_CLASS;
    /* Scratch space that comes and goes is not called constant, because its next peak may be
     * higher. It gets the mildest class that is not constant. */
    bool is_nearly_flat = curve->last_slope < LEAST_GROWTH_BYTES_PER_LEVEL;
    if (curve->fell && is_nearly_flat)
        return GROWTH_LOGARITHMIC;

    bool keeps_rising = whole_rise > FALL_BYTES && rises_in_every_span(spans);
    if (curve->is_rising)
        return keeps_rising ? class_by_power(spans) : GROWTH_NO_CLASS;
    /* A logarithm may add less than noise each time that n doubles, but it always adds some. */
    return keeps_rising ? GROWTH_LOGARITHMIC : GROWTH_CONSTANT;
}

/* Finds the lowest peak on each side of a point, within a factor of two in n, and returns the
 * higher of the two. A point must stand above that to stand out on both sides. A side that has no
 * lower peak counts as the point's own height, so such a point is never a spike. */
static unsigned long surrounding_peak(struct points points, size_t index) {
    struct point point = points.items[index];
    unsigned long lowest_before = point.peak;
    unsigned long lowest_after = point.peak;
    for (size_t i = 0; i < points.count; i++) {
        struct point other = points.items[i];
        if (other.n < point.n / 2 || other.n / 2 > point.n)
            continue;
        if (other.n < point.n && other.peak < lowest_before)
            lowest_before = other.peak;
        if (other.n > point.n && other.peak < lowest_after)
            lowest_after = other.peak;
    }
    /* Nothing follows the last point. If the stack was flat just before it, the stack is assumed
     * to be as low after it. */
    if (index + 1 == points.count && index >= 2) {
        unsigned long previous = points.items[index - 1].peak;
        if (previous <= points.items[index - 2].peak + NOISE_BYTES)
            lowest_after = previous;
    }
    return lowest_before > lowest_after ? lowest_before : lowest_after;
}

/* A spike stands above its surroundings by enough to hold a recursion that is n levels deep. It
 * shows that the code recurses for only some n. */
static bool is_spike(struct points points, size_t index, double noise) {
    struct point point = points.items[index];
    double excess = (double)point.peak - (double)surrounding_peak(points, index);
    if (excess <= SMALLEST_FRAME_BYTES * (double)point.n + noise)
        return false;
    /* The top of a line that is cut off stands out too, but every smaller n leads up to it. */
    struct points up_to_here = {.items = points.items, .count = index + 1};
    return !fit_line(up_to_here, NOISE_BYTES).holds;
}

static unsigned long last_spike_in(struct points points, double noise) {
    unsigned long spike = NONE;
    for (size_t i = 0; i < points.count; i++)
        if (is_spike(points, i, noise))
            spike = points.items[i].n;
    return spike;
}

/* The caller frees the `items` of the result. */
static struct points without_fallen_peaks(struct points points) {
    struct points kept = {0};
    unsigned long highest = 0;
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.items[i];
        if (point.peak + FALL_BYTES >= highest)
            APPEND(kept, point);
        if (point.peak > highest)
            highest = point.peak;
    }
    return kept;
}

static unsigned long rise_from_first_to_highest(struct points points) {
    unsigned long rise = 0;
    for (size_t i = 1; i < points.count; i++)
        if (points.items[i].peak > points.items[0].peak + rise)
            rise = points.items[i].peak - points.items[0].peak;
    return rise;
}

static struct curve curve_through(struct points points, double noise, double spike_noise) {
    struct spans spans = last_spans_of(points);
    struct points unfallen = without_fallen_peaks(points);
    struct curve curve = {
        .line = fit_line(unfallen, noise),
        .is_rising = rise_over(&spans, 0) > noise,
        .fell = unfallen.count < points.count,
        .spike = last_spike_in(points, spike_noise),
    };
    free(unfallen.items);

    if (curve.is_rising)
        curve.last_slope = slope_over(&spans, 0);
    for (size_t span = 0; span < spans.count; span++)
        if (rise_over(&spans, span) > noise)
            curve.rising_spans++;
    curve.kind = class_of(&curve, &spans, rise_from_first_to_highest(points));
    return curve;
}

struct curve curve_of(struct observations runs, ending_fn *ended, unsigned long low,
                      unsigned long high) {
    const struct observation *deepest = deepest_that(runs, ended);
    double spike_noise = deepest && deepest->has_jit ? JIT_NOISE_BYTES : SPIKE_NOISE_BYTES;
    struct points points = peaks_of(runs, ended, low, high);
    struct curve curve = curve_through(points, NOISE_BYTES, spike_noise);
    free(points.items);
    return curve;
}

static bool did_not_complete(enum status status) {
    return !completed(status);
}

struct curve curve_of_completed_runs(struct observations runs) {
    return curve_of(runs, completed, FROM_ZERO, first_n_that(runs, did_not_complete));
}

struct points peaks_of_completed_runs(struct observations runs) {
    return peaks_of(runs, completed, FROM_ZERO, first_n_that(runs, did_not_complete));
}

struct curve curve_of_low_noise_runs(struct observations low_noise_runs) {
    struct points points = peaks_of(low_noise_runs, completed, FROM_ZERO, NO_UPPER_BOUND);
    struct curve curve = curve_through(points, FLAT_HEAP_NOISE_BYTES, SPIKE_NOISE_BYTES);
    free(points.items);
    return curve;
}

struct curve curve_of_recursion(struct observations runs) {
    struct observations recursions = {0};
    for (size_t i = 0; i < runs.count; i++) {
        struct observation run = runs.items[i];
        run.peak_stack = program_details_of(&run).recursion.depth_bytes;
        APPEND(recursions, run);
    }
    struct points points = peaks_of_completed_runs(recursions);
    /* These depths are exact, so any frame is a rise. */
    struct curve curve = curve_through(points, SMALLEST_FRAME_BYTES, SPIKE_NOISE_BYTES);
    free(points.items);
    free(recursions.items);

    if (curve.fell || !curve.is_rising || curve.rising_spans < RISES_OF_A_LOGARITHM)
        return (struct curve){.kind = GROWTH_CONSTANT};
    if (curve.kind < GROWTH_LOGARITHMIC)
        curve.kind = GROWTH_LOGARITHMIC;
    return curve;
}
