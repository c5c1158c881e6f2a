#include "depth/curve.h"

#include "base/memory.h"
#include "depth/subject.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAME_ALIGNMENT = 16,
    /* A compiler puts several levels in one frame only while that frame is small. */
    TALLEST_STAIR_BYTES = 4096,
    /* Below this n, the ends of a recursion often take other paths than they do later. */
    SETTLED_N = 300,
    /* A signal or a lazily bound call can add this much to any one run. */
    SPIKE_NOISE_BYTES = 4096,
    /* And so can a JIT compiler's own threads, depending on how far they have got. */
    JIT_NOISE_BYTES = 256 * 1024,
};

static int by_n_then_highest(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    return a->n != b->n ? (a->n > b->n ? 1 : -1) : (a->peak < b->peak) - (a->peak > b->peak);
}

struct points peaks_of(struct observations runs, ending_fn *ended, unsigned long low,
                       unsigned long high) {
    struct points points = {0};
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (ended(run->status) && run->n >= low && run->n < high)
            APPEND(points, (struct point){run->n, run->peak_stack});
    if (points.count)
        qsort(points.items, points.count, sizeof *points.items, by_n_then_highest);
    size_t kept = 0;
    for (size_t i = 0; i < points.count; i++)
        if (!kept || points.items[i].n != points.items[kept - 1].n)
            points.items[kept++] = points.items[i];
    points.count = kept;
    return points;
}

/* A frame is a multiple of 16 bytes, and serves a few levels. A slope near such a fraction is that
 * fraction plus noise, and a million levels would multiply the noise. */
static double slope_of_whole_frames(double slope, double error) {
    double simplest = slope;
    for (int levels = MOST_LEVELS_PER_FRAME; levels > 0; levels--) {
        double whole = round(slope * levels / FRAME_ALIGNMENT) * FRAME_ALIGNMENT / levels;
        if (whole == slope)
            return slope;
        simplest = whole > 0 && fabs(whole - slope) <= error ? whole : simplest;
    }
    return simplest;
}

/* The last point, and then each one before it at which n has at least halved. Each has the highest
 * peak up to its n. Between two of them lies a span. */
struct halvings {
    struct point at[4];
    size_t spans;
};

static struct halvings halvings_of(struct points points) {
    struct halvings found = {0};
    size_t count = 0;
    for (size_t i = points.count; i-- > 0;) {
        struct point point = points.items[i];
        if (count < COUNT_OF(found.at) && point.n &&
            (!count || point.n <= found.at[count - 1].n / 2))
            found.at[count++] = point;
        for (size_t k = 0; k < count; k++)
            found.at[k].peak = point.peak > found.at[k].peak ? point.peak : found.at[k].peak;
    }
    found.spans = count ? count - 1 : 0;
    return found;
}

static double rise_over(const struct halvings *halvings, size_t span) {
    return span < halvings->spans ? (double)(halvings->at[span].peak - halvings->at[span + 1].peak)
                                  : 0;
}

static double slope_between(struct point from, struct point to) {
    return ((double)to.peak - (double)from.peak) / (double)(to.n - from.n);
}

/* Over the last two spans, or as much of them as there is. Peaks that are no higher than that at n
 * = 1 are left out: start-up can hide the beginning of a line. */
static struct line_fit fit_line(struct points points, double noise) {
    unsigned long floor = 0;
    while (points.count && (points.items->n <= 1 || points.items->peak <= floor)) {
        floor = points.items->n <= 1 ? points.items->peak + FLAT_HEAP_NOISE_BYTES : floor;
        points = (struct points){points.items + 1, points.count - 1};
    }
    struct halvings halvings = halvings_of(points);
    if (!points.count || !halvings.spans)
        return (struct line_fit){0};
    struct point from = halvings.spans > 1 ? halvings.at[2] : points.items[0], to = halvings.at[0];
    double chord = slope_between(from, to), levels = (double)(to.n - from.n), rise = chord * levels;
    double allowed =
        fmin(rise / 16, noise + fmin(MOST_LEVELS_PER_FRAME * chord, TALLEST_STAIR_BYTES));
    struct line_fit line = {.holds = rise > noise,
                            .slope = slope_of_whole_frames(chord, fmin(noise / levels, chord / 30)),
                            .from_n = from.n,
                            .to_n = to.n,
                            .last_peak = to.peak};
    bool has_middle = halvings.spans > 1;
    for (const struct point *each = points.items; each < points.items + points.count; each++) {
        double back = (double)(to.n - each->n), off = (double)each->peak - (double)to.peak;
        has_middle |= back > levels / 8 && back < levels * 7 / 8;
        line.holds &= each->n < from.n || fabs(off + chord * back) <= allowed;
        if (each->n >= from.n ||
            (each->n >= SETTLED_N && fabs(off + line.slope * back) <= allowed)) {
            line.above = fmax(line.above, off + line.slope * back);
            line.below = fmax(line.below, -off - line.slope * back);
        }
    }
    line.holds &= has_middle;
    return line;
}

/* The power of n that would give the slopes of this span and the one before it. A logarithm gives
 * 0, a square root 0.5 and a line 1. */
static double power_at(const struct halvings *halvings, size_t span) {
    double slopes[2], middles[2];
    for (size_t i = 0; i < 2; i++) {
        struct point from = halvings->at[span + i + 1], to = halvings->at[span + i];
        slopes[i] = slope_between(from, to);
        middles[i] = (double)(to.n - from.n) / log((double)to.n / (double)from.n);
    }
    return 1 + log(slopes[0] / slopes[1]) / log(middles[0] / middles[1]);
}

/* For a curve that rose in each of its last three spans. Both of its powers must agree. */
static enum growth_class class_by_power(const struct halvings *halvings) {
    static const struct {
        double above, up_to;
        enum growth_class kind;
    } classes[] = {{1.02, INFINITY, GROWTH_SUPERLINEAR},
                   {0.85, 1.15, GROWTH_LINEAR},
                   {0.15, 0.85, GROWTH_SUBLINEAR},
                   {-INFINITY, 0.3, GROWTH_LOGARITHMIC}};
    double last = power_at(halvings, 0), before = power_at(halvings, 1);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (fmin(last, before) > classes[i].above && fmax(last, before) <= classes[i].up_to)
            return classes[i].kind;
    return GROWTH_NO_CLASS;
}

static enum growth_class class_of(const struct curve *curve, const struct halvings *halvings,
                                  unsigned long whole_rise) {
    if (curve->line.holds && (curve->is_rising || !curve->fell || is_a_recursion(curve->line)))
        return GROWTH_LINEAR;
    if (curve->spike != NONE || !halvings->spans)
        return GROWTH_NO_CLASS;
    /* A library's scratch space: no power of n, and yet its next tooth may be higher. */
    if (curve->fell && curve->last_slope < 1)
        return GROWTH_LOGARITHMIC;
    bool keeps_rising = whole_rise > FALL_BYTES && rise_over(halvings, 0) > 0 &&
                        rise_over(halvings, 1) > 0 && rise_over(halvings, 2) > 0;
    if (curve->is_rising)
        return keeps_rising ? class_by_power(halvings) : GROWTH_NO_CLASS;
    return keeps_rising ? GROWTH_LOGARITHMIC : GROWTH_CONSTANT;
}

/* Whether a peak stands above some on both sides, within a factor of two, by a frame for each unit
 * of n. The top of a line that is cut off does not count. */
static bool is_spike(struct points points, size_t i, double noise) {
    struct point point = points.items[i];
    unsigned long before = point.peak, after = point.peak;
    for (const struct point *each = points.items; each < points.items + points.count; each++) {
        unsigned long *side = each->n < point.n ? &before : &after;
        if (each->n >= point.n / 2 && each->n / 2 <= point.n && each->peak < *side)
            *side = each->peak;
    }
    /* The last point has one side. It is a spike if the stack was flat just before it. */
    if (i + 1 == points.count && i >= 2 &&
        points.items[i - 1].peak <= points.items[i - 2].peak + NOISE_BYTES)
        after = points.items[i - 1].peak;
    double excess = (double)point.peak - (double)(before > after ? before : after);
    return excess > SMALLEST_FRAME_BYTES * (double)point.n + noise &&
           !fit_line((struct points){points.items, i + 1}, NOISE_BYTES).holds;
}

/* It frees the points. */
static struct curve curve_through(struct points points, double noise, double spike_noise) {
    struct points highs = {0};
    struct halvings halvings = halvings_of(points);
    struct curve curve = {.is_rising = rise_over(&halvings, 0) > noise, .spike = NONE};
    curve.last_slope = curve.is_rising ? slope_between(halvings.at[1], halvings.at[0]) : 0;
    for (size_t span = 0; span < halvings.spans; span++)
        curve.rising_spans += rise_over(&halvings, span) > noise;
    unsigned long highest = 0;
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.items[i];
        if (point.peak + FALL_BYTES < highest)
            curve.fell = true;
        else
            APPEND(highs, point);
        highest = point.peak > highest ? point.peak : highest;
        if (is_spike(points, i, spike_noise))
            curve.spike = point.n;
    }
    curve.line = fit_line(highs, noise);
    curve.kind = class_of(&curve, &halvings, highest ? highest - points.items[0].peak : 0);
    free(points.items);
    free(highs.items);
    return curve;
}

struct curve curve_of(struct observations runs, ending_fn *ended, unsigned long low,
                      unsigned long high) {
    const struct observation *deepest = deepest_that(runs, ended);
    return curve_through(peaks_of(runs, ended, low, high), NOISE_BYTES,
                         deepest && deepest->has_jit ? JIT_NOISE_BYTES : SPIKE_NOISE_BYTES);
}

struct curve curve_of_low_noise_runs(struct observations low_noise_runs) {
    return curve_through(peaks_of(low_noise_runs, completed, 0, NONE), FLAT_HEAP_NOISE_BYTES,
                         SPIKE_NOISE_BYTES);
}
