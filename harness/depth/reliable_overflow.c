/* Finds an n that overflows without recbench too, for an input that is to be saved. */
#include "depth/measures.h"

#include "depth/select_runs.h"

#include <math.h>

enum { RUNS_OF_A_MOVING_BOUNDARY = 8 };

static unsigned long overflow_with_extra(struct run_history *history, const struct record *record,
                                         size_t extra_stack_bytes) {
    static const double margins[] = {1.05, 1.15, 1.5, 2, 4, 16};
    size_t stack_bytes = record->stack_limit_bytes;
    stack_bytes += stack_bytes == UNLIMITED_STACK ? 0 : extra_stack_bytes;
    if (history->subject->largest_stack && stack_bytes > history->subject->largest_stack)
        stack_bytes = history->subject->largest_stack;
    int runs_needed =
        record->threshold.boundary == BOUNDARY_IRREGULAR ? RUNS_OF_A_MOVING_BOUNDARY : 2;
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        unsigned long first = record->threshold.overflows_at;
        /* Of the same parity, which the code may care about. */
        unsigned long n = first + 2 * (unsigned long)ceil((double)first * (margins[i] - 1) / 2);
        int runs = 0;
        while (runs < runs_needed &&
               overflowed(run_afresh(history, run_request_at(n, runs % 2 ? record->stack_limit_bytes
                                                                         : stack_bytes))
                              .status))
            runs++;
        if (runs == runs_needed)
            return n;
    }
    return NONE;
}

unsigned long find_reliable_overflow(struct run_history *history, const struct record *record) {
    /* A plain run may start higher by the kernel's choice, and have a smaller environment too. */
    enum { HIGHER_START_BYTES = 12 * 1024, WITH_NO_ENVIRONMENT_BYTES = 32 * 1024 };
    unsigned long n = overflow_with_extra(history, record, WITH_NO_ENVIRONMENT_BYTES);
    return n != NONE ? n : overflow_with_extra(history, record, HIGHER_START_BYTES);
}
