/* Gets a backtrace of the recursion behind a threshold, and stores its cycle in the record. */
#include "depth/threshold_cycle.h"

#include "depth/cycle.h"
#include "depth/peaks.h"
#include "results/warnings.h"

enum {
    /* Where the boundary moves from run to run, only a larger n is sure to overflow again. So n is
     * doubled after each of this many tries. */
    TRIES_AT_A_MOVING_BOUNDARY = 3,
    /* A frame that is larger than the stack divided by this may be the real cause of an overflow.
     */
    LARGE_FRAME_DIVISOR = 4,
};

static const struct backtrace *latest_backtrace_at(struct observations runs, unsigned long n) {
    const struct backtrace *backtrace = NULL;
    for (size_t i = 0; i < runs.count; i++)
        if (runs.items[i].n == n && runs.items[i].backtrace)
            backtrace = runs.items[i].backtrace;
    return backtrace;
}

/* Returns NULL if no run gave a backtrace. */
static const struct backtrace *overflow_again(struct record *record, struct run_history *history) {
    struct threshold *threshold = &record->threshold;
    int tries = threshold->boundary == BOUNDARY_IRREGULAR ? TRIES_AT_A_MOVING_BOUNDARY : 1;
    struct run_request request = run_request_at(threshold->overflows_at, record->stack_limit_bytes);
    request.backtrace = true;
    for (int i = 0; i < tries && request.n <= LARGEST_N; i++) {
        struct observation run = run_afresh(history, request);
        threshold->run_count++;
        if (run.backtrace)
            return run.backtrace;
        request.n *= 2;
    }
    return NULL;
}

static const char *name_of_frame(struct frame frame) {
    if (frame.function)
        return frame.function;
    return frame.module ? frame.module : "?";
}

static void warn_of_large_frame(struct record *record, const struct backtrace *backtrace) {
    struct frame largest = largest_frame_in(backtrace);
    size_t stack_bytes = size_of_deepest_stack(record);
    if (largest.bytes == NONE || largest.bytes <= stack_bytes / LARGE_FRAME_DIVISOR)
        return;
    add_warning(record, permanent_text("one frame of %s takes %s", name_of_frame(largest),
                                       size_text((double)largest.bytes)));
}

void add_cycle_of_overflow(struct record *record, struct run_history *history,
                           struct observations runs) {
    struct threshold *threshold = &record->threshold;
    const struct backtrace *backtrace = latest_backtrace_at(runs, threshold->overflows_at);
    if (!backtrace)
        backtrace = overflow_again(record, history);
    if (!backtrace)
        return;
    warn_of_large_frame(record, backtrace);
    threshold->cycle = fewest_levels_of(cycle_in(backtrace), threshold->bytes_per_level);
    threshold->cycle_levels = levels_in(threshold->cycle, threshold->bytes_per_level);
}

void add_cycle_of_deepest_run(struct record *record, struct run_history *history,
                              struct observations runs) {
    struct threshold *threshold = &record->threshold;
    const struct observation *deepest = deepest_that(runs, any_ending);
    const struct observation *at_smallest_n = first_that(history->ordinary_runs, any_ending);
    bool has_grown = deepest->peak_stack > at_smallest_n->peak_stack + NOISE_BYTES;
    if (!has_grown)
        return;

    /* Frames can be unwound only while they are live, so the run is made to fault just short of its
     * peak. Such an overflow is no evidence, and the run stays out of the history. */
    struct run_request request = {.n = deepest->n, .limits = history->limits, .backtrace = true};
    end_stack_short_of_peak(&request, deepest->peak_stack, deepest->reserve);
    struct observation run = history->subject->run(history->subject, &request);
    threshold->run_count++;
    if (run.backtrace)
        threshold->cycle = fewest_levels_of(cycle_in(run.backtrace), threshold->bytes_per_level);
}
