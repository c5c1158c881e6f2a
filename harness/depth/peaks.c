/* Turns runs into points of peak stack against n, and cuts the last of those points into spans. */
#include "depth/peaks.h"

#include "base/memory.h"

#include <stdlib.h>

static int by_n_then_highest_first(const void *left, const void *right) {
    const struct point *a = left;
    const struct point *b = right;
    if (a->n != b->n)
        return a->n < b->n ? -1 : 1;
    if (a->peak != b->peak)
        return a->peak > b->peak ? -1 : 1;
    return 0;
}

static void keep_first_of_each_n(struct points *points) {
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (kept > 0 && points->items[i].n == points->items[kept - 1].n)
            continue;
        points->items[kept] = points->items[i];
        kept++;
    }
    points->count = kept;
}

struct points peaks_of(struct observations runs, ending_fn *ended, unsigned long low,
                       unsigned long high) {
    struct points points = {0};
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (ended(run->status) && run->n >= low && run->n < high)
            APPEND(points, (struct point){.n = run->n, .peak = run->peak_stack});
    }
    if (points.count > 0)
        qsort(points.items, points.count, sizeof *points.items, by_n_then_highest_first);
    keep_first_of_each_n(&points);
    return points;
}

double slope_between(struct point from, struct point to) {
    return ((double)to.peak - (double)from.peak) / (double)(to.n - from.n);
}

struct spans last_spans_of(struct points points) {
    struct spans spans = {0};
    size_t end_count = 0;
    for (size_t remaining = points.count; remaining > 0; remaining--) {
        struct point point = points.items[remaining - 1];
        bool has_halved = end_count == 0 || point.n <= spans.ends[end_count - 1].n / 2;
        /* A span cannot start at n = 0, since the ratio of its ends is needed. */
        if (has_halved && point.n > 0 && end_count < COUNT_OF(spans.ends)) {
            spans.ends[end_count] = point;
            end_count++;
        }
        /* Every end that has been found so far lies at this n or above it. */
        for (size_t i = 0; i < end_count; i++)
            if (point.peak > spans.ends[i].peak)
                spans.ends[i].peak = point.peak;
    }
    if (end_count > 0)
        spans.count = end_count - 1;
    return spans;
}

double rise_over(const struct spans *spans, size_t span) {
    if (span >= spans->count)
        return 0;
    return (double)(spans->ends[span].peak - spans->ends[span + 1].peak);
}
