#include "depth/run_history.h"

#include "base/memory.h"
#include "base/progress.h"
#include "depth/curve.h"

#include <math.h>
#include <stdlib.h>

enum { ROOMY_STACK_BYTES = 64 << 20, SURE_ROOM_BYTES = 4096 };

struct run_history run_history_start(struct subject *subject, struct limits limits) {
    return (struct run_history){
        .subject = subject, .subject_text = case_text(subject->name), .limits = limits};
}

void run_history_free(struct run_history *history) {

    free(history->ordinary_runs.items);
    free(history->flat_heap_runs.items);
}

size_t roomy_stack(const struct run_history *history) {
    size_t bytes = history->limits.stack_bytes > ROOMY_STACK_BYTES ? history->limits.stack_bytes
                                                                   : ROOMY_STACK_BYTES;
    size_t largest = history->subject->largest_stack;
    return largest && largest < bytes ? largest : bytes;
}

/* A little more than the nearest run took, and the slope before it leads to. */
static double expected_peak(struct observations runs, unsigned long n) {
    const struct observation *near = last_that(runs, survived, n + 1);
    double slope = curve_of(runs, survived, 0, n + 1).last_slope;
    return near ? 1.02 * ((double)near->peak_stack + slope * (double)(n - near->n)) : 0;
}

struct observation run_afresh(struct run_history *history, struct run_request request) {
    request.limits.memory_bytes = history->limits.memory_bytes;
    request.limits.seconds = history->limits.seconds;
    request.expected_peak = (size_t)fmin(expected_peak(history->ordinary_runs, request.n),
                                         (double)request.limits.stack_bytes);
    request.scans_memory |= history->always_scans && !request.is_untraced;
    request.tries_damage |= history->always_damages && !request.is_untraced;
    progress_say("running %s at n = %s", history->subject_text, count_text(request.n));
    struct observation run = history->subject->run(history->subject, &request);
    if (!request.is_untraced)
        APPEND(*(request.uses_flat_heap ? &history->flat_heap_runs : &history->ordinary_runs), run);
    history->problem = history->problem ?: run.problem;
    return run;
}

/* Code that ran to its end without asking how large its stack was does the same on any other that
 * has room for it. */
static bool stands_for(const struct observation *run, size_t stack_bytes) {
    return run->stack_bytes == stack_bytes ||
           (survived(run->status) && !run->knows_stack_size && !run->doubt &&
            (run->stack_bytes < stack_bytes ||
             run->headroom >= run->stack_bytes - stack_bytes + SURE_ROOM_BYTES));
}

struct observation run_or_reuse(struct run_history *history, struct run_request request) {
    struct observations runs =
        request.uses_flat_heap ? history->flat_heap_runs : history->ordinary_runs;
    size_t stack_bytes = request.limits.stack_bytes;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        if (each->n == request.n &&
            (each->status == STATUS_TIMEOUT || stands_for(each, stack_bytes)))
            return with_stack_size(*each, stack_bytes);
    return run_afresh(history, request);
}
