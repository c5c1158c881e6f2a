#include "analysis/evidence.h"

#include "model/memory.h"

#include <stdlib.h>

bool completed(enum status status) {
    return status == STATUS_OK;
}

bool refused(enum status status) {
    return status == STATUS_REFUSED;
}

bool overflowed(enum status status) {
    return status == STATUS_OVERFLOW;
}

bool too_deep(enum status status) {
    return refused(status) || overflowed(status);
}

bool any_ending(enum status status) {
    (void)status;
    return true;
}

const struct observation *first_that(struct evidence evidence, ending_fn *ended,
                                     unsigned long low) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < evidence.count; i++) {
        const struct observation *run = &evidence.items[i];
        if (ended(run->status) && run->n >= low && (!found || run->n < found->n))
            found = run;
    }
    return found;
}

const struct observation *last_that(struct evidence evidence, ending_fn *ended,
                                    unsigned long high) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < evidence.count; i++) {
        const struct observation *run = &evidence.items[i];
        if (ended(run->status) && run->n < high && (!found || run->n > found->n))
            found = run;
    }
    return found;
}

bool was_tried(struct evidence evidence, unsigned long n) {
    return n_of(first_that(evidence, any_ending, n)) == n;
}

static bool showed_nothing(enum status status) {
    return !is_evidence(status);
}

const struct observation *first_failure(struct evidence evidence) {
    const struct observation *fault = first_that(evidence, is_fault, 0);
    return fault ? fault : first_that(evidence, showed_nothing, 0);
}

const struct observation *first_unseen(struct evidence evidence) {
    for (size_t i = 0; i < evidence.count; i++)
        if (evidence.items[i].unseen)
            return &evidence.items[i];
    return NULL;
}

static int by_n_then_highest(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    return a->n != b->n ? (a->n > b->n ? 1 : -1) : (a->peak < b->peak) - (a->peak > b->peak);
}

struct points peaks_of(struct evidence evidence, ending_fn *ended, unsigned long low,
                       unsigned long high) {
    struct points points = {0};
    for (size_t i = 0; i < evidence.count; i++) {
        const struct observation *run = &evidence.items[i];
        if (ended(run->status) && run->n >= low && run->n < high)
            APPEND(points, (struct point){run->n, run->peak_stack});
    }
    if (points.count)
        qsort(points.items, points.count, sizeof *points.items, by_n_then_highest);
    size_t kept = 0;
    for (size_t i = 0; i < points.count; i++)
        if (!kept || points.items[i].n != points.items[kept - 1].n)
            points.items[kept++] = points.items[i];
    points.count = kept;
    return points;
}

const struct observation *first_doubted(struct evidence evidence) {
    for (size_t i = 0; i < evidence.count; i++)
        if (evidence.items[i].doubt)
            return &evidence.items[i];
    return NULL;
}
