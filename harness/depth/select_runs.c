/* Picks runs from a set of observations, by their ending, their n or their peak. */
#include "depth/select_runs.h"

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

const struct observation *first_from(struct observations runs, ending_fn *ended,
                                     unsigned long low) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (ended(run->status) && run->n >= low && (!found || run->n < found->n))
            found = run;
    }
    return found;
}

const struct observation *last_below(struct observations runs, ending_fn *ended,
                                     unsigned long high) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (ended(run->status) && run->n < high && (!found || run->n > found->n))
            found = run;
    }
    return found;
}

const struct observation *first_that(struct observations runs, ending_fn *ended) {
    return first_from(runs, ended, FROM_ZERO);
}

const struct observation *last_that(struct observations runs, ending_fn *ended) {
    return last_below(runs, ended, NO_UPPER_BOUND);
}

unsigned long first_n_that(struct observations runs, ending_fn *ended) {
    return n_of(first_that(runs, ended));
}

unsigned long last_n_that(struct observations runs, ending_fn *ended) {
    return n_of(last_that(runs, ended));
}

bool was_tried(struct observations runs, unsigned long n) {
    return n_of(first_from(runs, any_ending, n)) == n;
}

static bool showed_nothing(enum status status) {
    return !is_evidence(status);
}

const struct observation *first_failure(struct observations runs) {
    const struct observation *fault = first_that(runs, is_fault);
    return fault ? fault : first_that(runs, showed_nothing);
}

const struct observation *first_doubted(struct observations runs, unsigned long top) {
    for (size_t i = 0; i < runs.count; i++)
        if (runs.items[i].doubt && runs.items[i].n <= top)
            return &runs.items[i];
    return NULL;
}

const struct observation *deepest_that(struct observations runs, ending_fn *ended) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (ended(run->status) && (!found || run->peak_stack > found->peak_stack))
            found = run;
    }
    return found;
}
