#include "analysis/shape.h"

#include "model/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SPANS = 80, TALL_STAIR_BYTES = 64 * 1024, SMALLEST_FALL_BYTES = 2 * USUAL_NOISE_BYTES };

/* Growth like n to a power below the first is logarithmic, and above the second linear. */
static const double LEAST_POWER = 0.15, LINEAR_POWER = 0.85;

/* Stretches of n, each ending at about twice its start or more, with the last one first. */
struct spans {
    struct span {
        double from, to, rise;
    } items[MOST_SPANS];
    size_t count;
    double noise;
};

/* A rise is in the highest peak so far, so it is never negative. */
static struct spans spans_of(struct points points, unsigned long noise) {
    struct spans spans = {.noise = (double)noise};
    struct point end = {0};
    for (size_t i = points.count; i-- > 0 && points.items[i].n && spans.count < MOST_SPANS;) {
        struct point start = points.items[i];
        if (end.n && start.n > (end.n + 3) / 2 + end.n / 16)
            continue;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (points.items[earlier].peak > start.peak)
                start.peak = points.items[earlier].peak;
        if (end.n)
            spans.items[spans.count++] =
                (struct span){(double)start.n, (double)end.n, (double)(end.peak - start.peak)};
        end = start;
    }
    return spans;
}

static double slope_in(struct span span, double slack) {
    return (span.rise + slack) / (span.to - span.from);
}

/* Whether a span and the one before it both rose enough to be compared. */
static bool can_compare(const struct spans *spans, size_t i) {
    return i + 1 < spans->count && spans->items[i].rise > spans->noise / 4 &&
           spans->items[i + 1].rise > spans->noise / 4;
}

/* The power of n that would give these two slopes. A logarithm gives exactly 0, and a line 1. */
static double power_at(const struct spans *spans, size_t i) {
    if (!can_compare(spans, i))
        return NAN;
    struct span late = spans->items[i], early = spans->items[i + 1];
    double late_middle = (late.to - late.from) / log(late.to / late.from);
    double early_middle = (early.to - early.from) / log(early.to / early.from);
    return 1 + log(slope_in(late, 0) / slope_in(early, 0)) / log(late_middle / early_middle);
}

/* Inlining makes growth a staircase, and a span can end anywhere on a stair. */
static double stair_height(const struct spans *spans) {
    unsigned long height = 0;
    for (size_t i = 0; i < spans->count && i < 3; i++)
        for (unsigned long rise = (unsigned long)spans->items[i].rise, rest; rise; rise = rest) {
            rest = height % rise;
            height = rise;
        }
    return (double)height;
}

/* Over each doubling, the slope of n log n gains only a few percent. */
static bool is_steeper(const struct spans *spans, size_t i) {
    double slack = fmax(spans->noise / 2, stair_height(spans));
    return can_compare(spans, i) &&
           slope_in(spans->items[i], -slack) > 1.01 * slope_in(spans->items[i + 1], slack);
}

static void read_rising(const struct spans *spans, struct shape *shape) {
    double last = power_at(spans, 0), before = power_at(spans, 1);
    if (isnan(last)) {
        /* One more stair like the earlier ones, or else the start of something new. */
        for (size_t i = 2; i < spans->count; i++)
            if (4 * spans->items[i].rise >= spans->items[0].rise)
                shape->kind = GROWTH_LOGARITHMIC;
    } else if (is_steeper(spans, 0) && is_steeper(spans, 1)) {
        /* One bend in a line can steepen two spans, but not three. */
        shape->kind = GROWTH_SUPERLINEAR;
        shape->is_settled = is_steeper(spans, 2);
    } else {
        shape->kind = fmax(last, before) > LINEAR_POWER  ? GROWTH_LINEAR
                      : fmin(last, before) > LEAST_POWER ? GROWTH_SUBLINEAR
                                                         : GROWTH_LOGARITHMIC;
        bool is_tailing_off = shape->kind == GROWTH_LOGARITHMIC && last < -LEAST_POWER;
        /* A line with long stairs can pass for a root over two spans. */
        bool may_be_stairs =
            shape->kind == GROWTH_SUBLINEAR && !(fabs(last - power_at(spans, 2)) <= 0.2);
        shape->is_settled = is_tailing_off ||
                            (fabs(last - before) <= 0.2 && !is_steeper(spans, 0) && !may_be_stairs);
    }
}

/* It has stopped growing only if it has been flat for longer than it ever paused between stairs. */
static void read_level(const struct spans *spans, struct shape *shape) {
    size_t flat = 0, creeping = 0, stairs = 0, pause = 0, longest_pause = 0;
    while (flat < spans->count && spans->items[flat].rise == 0)
        flat++;
    for (size_t i = 0; i < spans->count; i++) {
        double rise = spans->items[i].rise;
        bool is_stair = rise > fmin((double)shape->total_rise / 32, TALL_STAIR_BYTES);
        creeping += i < 3 && rise > 0 && rise <= spans->noise;
        if (is_stair && stairs++ && pause > longest_pause)
            longest_pause = pause;
        pause = is_stair ? 0 : pause + 1;
    }
    /* One or two steps are paths first taken at some n, such as a realloc. */
    if (stairs <= 2)
        longest_pause = 0;
    bool has_stopped = creeping < 2 && flat > longest_pause;
    shape->kind = has_stopped ? GROWTH_CONSTANT : GROWTH_LOGARITHMIC;
    shape->is_settled = creeping >= 2 || (has_stopped && flat >= 2);
}

bool peak_falls(struct points points) {
    unsigned long highest = 0;
    for (size_t i = 0; i < points.count; i++) {
        if (points.items[i].peak + SMALLEST_FALL_BYTES < highest)
            return true;
        highest = points.items[i].peak > highest ? points.items[i].peak : highest;
    }
    return false;
}

unsigned long highest_spike(struct points points) {
    struct point spike = {NONE, 0};
    for (size_t i = 1; i + 1 < points.count; i++) {
        struct point point = points.items[i];
        unsigned long before = points.items[i - 1].peak, after = points.items[i + 1].peak;
        if (point.peak > 8 * (before > after ? before : after) && point.peak > spike.peak &&
            point.peak / SMALLEST_FRAME_BYTES >= point.n)
            spike = point;
    }
    return spike.n;
}

static struct shape shape_of_one_curve(struct points points, unsigned long noise) {
    struct spans spans = spans_of(points, noise);
    struct shape shape = {.fell = peak_falls(points)};
    double late_rise = 0;
    for (size_t i = 0; i < spans.count; i++) {
        shape.total_rise += (unsigned long)spans.items[i].rise;
        late_rise += i < 3 ? spans.items[i].rise : 0;
    }
    for (size_t i = 0; i < points.count; i++)
        if (points.items[i].peak > shape.highest_peak)
            shape.highest_peak = points.items[i].peak;
    if (spans.count) {
        shape.slope = slope_in(spans.items[0], 0);
        shape.is_rising = spans.items[0].rise > spans.noise;
        shape.to_n = points.items[points.count - 1].n;
        shape.from_n = (unsigned long)spans.items[0].from;
    }
    if (shape.total_rise <= noise) {
        shape.kind = GROWTH_CONSTANT;
        shape.is_settled = true;
    } else if (shape.fell && !shape.is_rising && 2 * late_rise < (double)shape.highest_peak) {
        /* A library's scratch space: no power of n, and yet its next peak may be higher. */
        shape.kind = GROWTH_LOGARITHMIC;
        shape.is_settled = true;
    } else {
        (shape.is_rising ? read_rising : read_level)(&spans, &shape);
    }
    return shape;
}

/* Whether the last two points are neighbours that lie on different curves. */
static bool ends_split(struct points points) {
    if (points.count < 2)
        return false;
    struct point a = points.items[points.count - 2], b = points.items[points.count - 1];
    return a.n + 1 == b.n && a.n > 100 && b.peak > a.peak + a.peak / 16 + SMALLEST_FALL_BYTES;
}

static bool is_worse(struct shape a, struct shape b) {
    if ((a.kind == GROWTH_NO_CLASS) != (b.kind == GROWTH_NO_CLASS))
        return a.kind == GROWTH_NO_CLASS;
    return a.kind != b.kind ? a.kind > b.kind : a.slope > b.slope;
}

struct shape shape_of(struct points points, unsigned long noise_bytes) {
    struct shape whole = shape_of_one_curve(points, noise_bytes), halves[2];
    if (!whole.fell && !ends_split(points))
        return whole;
    for (size_t parity = 0; parity < 2; parity++) {
        struct points half = {0};
        for (size_t i = 0; i < points.count; i++)
            if (points.items[i].n % 2 == parity)
                APPEND(half, points.items[i]);
        halves[parity] = shape_of_one_curve(half, noise_bytes);
        free(half.items);
    }
    if (halves[0].fell || halves[1].fell)
        return whole;
    struct shape worse = halves[is_worse(halves[1], halves[0])];
    worse.is_settled = halves[0].is_settled && halves[1].is_settled;
    worse.highest_peak = whole.highest_peak;
    return worse;
}
