/* The line fit. It draws a chord across the last two spans, and checks that the peaks between its
 * ends lie near it. A search extends this line to predict where the stack will run out. */
#include "depth/line_fit.h"

#include <math.h>

enum {
    /* The calling conventions make the size of every frame a multiple of this. */
    FRAME_ALIGNMENT = 16,
    /* A compiler puts several levels in one frame only while that frame is small. */
    LARGEST_SHARED_FRAME_BYTES = 4096,
    /* Below this n, the deepest calls of a recursion often take other paths than they do later. */
    SETTLED_N = 300,
};

/* A peak may miss the line by this share of the whole rise at most. Otherwise a curve that rises
 * little would pass for a line. */
static const double LARGEST_MISS_SHARE = 1.0 / 16;

/* Rounding to whole frames may change a slope by one part in this many at most. */
static const double SLOPE_ROUNDING_PARTS = 30;

/* The points within this share of either end of a chord lie near it whatever the curve is. */
static const double END_SHARE = 1.0 / 8;

/* This n is far past the end of any stack, and yet adding another n to it cannot wrap. */
static const double FURTHEST_END_N = 0x1p61;

/* This keeps a quotient that should be whole from being rounded down to the number below. */
static const double DIVISION_ERROR = 1e-6;

/* A true slope is the size of a frame, divided by the few levels that share it. A measured slope
 * that is within `error` of such a fraction is replaced by the one with the fewest levels,
 * because a million levels would multiply its noise. A slope that is exactly such a fraction is
 * kept, even if one with fewer levels is near. */
static double slope_of_whole_frames(double slope, double error) {
    double simplest = slope;
    /* This counts down, so the last fraction that is near enough has the fewest levels. */
    for (int levels = MOST_LEVELS_PER_FRAME; levels > 0; levels--) {
        double frame_bytes = round(slope * levels / FRAME_ALIGNMENT) * FRAME_ALIGNMENT;
        double fraction = frame_bytes / levels;
        if (fraction == slope)
            return slope;
        if (fraction > 0 && fabs(fraction - slope) <= error)
            simplest = fraction;
    }
    return simplest;
}

/* The stack that start-up takes can hide the beginning of a line. So this leaves out n = 0 and
 * n = 1, and the points after them until one is higher. The result shares the given items. */
static struct points without_start_up(struct points points) {
    unsigned long start_up_peak = 0;
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.items[i];
        if (point.n <= 1)
            start_up_peak = point.peak + FLAT_HEAP_NOISE_BYTES;
        else if (point.peak > start_up_peak)
            return (struct points){.items = &points.items[i], .count = points.count - i};
    }
    return (struct points){0};
}

/* How many bytes a point lies above the line of that slope through `last`. */
static double height_above_line(struct point point, struct point last, double slope) {
    double levels_back = (double)(last.n - point.n);
    return (double)point.peak - (double)last.peak + slope * levels_back;
}

static bool all_lie_near_chord(struct points points, struct point from, struct point to,
                               double tolerance) {
    double slope = slope_between(from, to);
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.items[i];
        if (point.n >= from.n && fabs(height_above_line(point, to, slope)) > tolerance)
            return false;
    }
    return true;
}

static bool has_point_in_middle(struct points points, struct point from, struct point to) {
    double levels = (double)(to.n - from.n);
    for (size_t i = 0; i < points.count; i++) {
        double levels_back = (double)(to.n - points.items[i].n);
        if (levels_back > levels * END_SHARE && levels_back < levels * (1 - END_SHARE))
            return true;
    }
    return false;
}

/* Sets `above` and `below`. Points before the fitted range count too if they lie near the line,
 * since more points show more of the steps in which the stack grows. */
static void measure_scatter(struct line_fit *line, struct points points, double tolerance) {
    struct point last = {.n = line->to_n, .peak = line->last_peak};
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.items[i];
        double height = height_above_line(point, last, line->slope);
        bool was_fitted = point.n >= line->from_n;
        bool agrees = point.n >= SETTLED_N && fabs(height) <= tolerance;
        if (was_fitted || agrees) {
            line->above = fmax(line->above, height);
            line->below = fmax(line->below, -height);
        }
    }
}

struct line_fit fit_line(struct points points, double noise) {
    points = without_start_up(points);
    struct spans spans = last_spans_of(points);
    if (points.count == 0 || spans.count == 0)
        return (struct line_fit){.holds = false};

    bool has_two_spans = spans.count >= 2;
    struct point from = has_two_spans ? spans.ends[2] : points.items[0];
    struct point to = spans.ends[0];
    double chord_slope = slope_between(from, to);
    double levels = (double)(to.n - from.n);
    double rise = chord_slope * levels;

    /* A peak may miss the line by noise, and by one frame that several levels share. */
    double shared_frame = fmin(MOST_LEVELS_PER_FRAME * chord_slope, LARGEST_SHARED_FRAME_BYTES);
    double tolerance = fmin(rise * LARGEST_MISS_SHARE, noise + shared_frame);
    /* Any two points lie on a line, so a third must test it. */
    bool was_tested = has_two_spans || has_point_in_middle(points, from, to);
    double slope_error = fmin(noise / levels, chord_slope / SLOPE_ROUNDING_PARTS);

    struct line_fit line = {
        .holds = rise > noise && was_tested && all_lie_near_chord(points, from, to, tolerance),
        .slope = slope_of_whole_frames(chord_slope, slope_error),
        .from_n = from.n,
        .to_n = to.n,
        .last_peak = to.peak,
    };
    measure_scatter(&line, points, tolerance);
    return line;
}

unsigned long end_of_line(struct line_fit line, unsigned long n, double room) {
    double levels_that_fit = floor(room / line.slope + DIVISION_ERROR);
    double end = fmax(0, (double)n + levels_that_fit);
    return (unsigned long)fmin(end, FURTHEST_END_N);
}
