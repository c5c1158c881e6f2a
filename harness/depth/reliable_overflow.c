/* Finds an n that overflows without recbench too, for an input that is to be saved. The tracer
 * starts a stack at the worst place, so the first n that overflows under it may fit in a plain run.
 * The n must therefore overflow a somewhat larger stack as well. */
#include "depth/measures.h"

#include "depth/select_runs.h"

#include <math.h>

enum {
    /* The kernel may start a plain run's stack higher, which gives it up to this much more room. */
    HIGHER_START_BYTES = 12 * 1024,
    /* A plain run may have a smaller environment too, which gives it this much in all. */
    WITH_NO_ENVIRONMENT_BYTES = 32 * 1024,
    /* One run on each of the two stacks is enough, unless the boundary moves from run to run. */
    RUNS_OF_A_FIXED_BOUNDARY = 2,
    RUNS_OF_A_MOVING_BOUNDARY = 8,
};

/* These multiples of the first overflow are tried in order, since a small input is more useful. */
static const double multiples[] = {1.05, 1.15, 1.5, 2, 4, 16};

/* The result is odd only if n is, because the code may recurse for only odd or only even n. */
static unsigned long scaled_with_same_parity(unsigned long n, double multiple) {
    double increase = (double)n * (multiple - 1);
    return n + 2 * (unsigned long)ceil(increase / 2);
}

static size_t enlarged_stack(const struct subject *subject, size_t stack_bytes,
                             size_t extra_bytes) {
    if (stack_bytes != UNLIMITED_STACK)
        stack_bytes += extra_bytes;
    if (subject->largest_stack && stack_bytes > subject->largest_stack)
        return subject->largest_stack;
    return stack_bytes;
}

/* The runs take turns on the larger stack and on the threshold's own. */
static bool always_overflows(struct run_history *history, const struct record *record,
                             unsigned long n, size_t larger_stack_bytes) {
    bool is_irregular = record->threshold.boundary == BOUNDARY_IRREGULAR;
    int runs = is_irregular ? RUNS_OF_A_MOVING_BOUNDARY : RUNS_OF_A_FIXED_BOUNDARY;
    for (int i = 0; i < runs; i++) {
        size_t stack_bytes = i % 2 == 0 ? larger_stack_bytes : record->stack_limit_bytes;
        struct observation run = run_afresh(history, run_request_at(n, stack_bytes));
        if (!overflowed(run.status))
            return false;
    }
    return true;
}

static unsigned long overflow_with_extra_stack(struct run_history *history,
                                               const struct record *record, size_t extra_bytes) {
    size_t stack_bytes = enlarged_stack(history->subject, record->stack_limit_bytes, extra_bytes);
    for (size_t i = 0; i < COUNT_OF(multiples); i++) {
        unsigned long n = scaled_with_same_parity(record->threshold.overflows_at, multiples[i]);
        if (always_overflows(history, record, n, stack_bytes))
            return n;
    }
    return NONE;
}

unsigned long find_reliable_overflow(struct run_history *history, const struct record *record) {
    unsigned long n = overflow_with_extra_stack(history, record, WITH_NO_ENVIRONMENT_BYTES);
    if (n != NONE)
        return n;
    /* Code with a depth limit of its own may be unable to fill that much more stack. */
    return overflow_with_extra_stack(history, record, HIGHER_START_BYTES);
}
