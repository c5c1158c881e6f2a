/* Makes the runs of one subject, keeps what they showed, and decides when one can be reused. */
#include "depth/run_history.h"

#include "base/memory.h"
#include "base/progress.h"
#include "depth/curve.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A stack of this size lets a recursion go deep enough to show its class. */
    ROOMY_STACK_BYTES = 64 << 20,
    /* A run is reused for a smaller stack only if it would leave this much of that stack. Any
     * nearer to the end, only a real run can tell. */
    SURE_ROOM_BYTES = 4096,
};

/* An expected peak errs on the high side, because one that is too low costs a second run. */
static const double EXPECTED_PEAK_MARGIN = 1.02;

struct run_history run_history_start(struct subject *subject, struct limits limits) {
    return (struct run_history){
        .subject = subject, .subject_text = case_text(subject->name), .limits = limits};
}

void run_history_free(struct run_history *history) {
    free(history->ordinary_runs.items);
    free(history->flat_heap_runs.items);
}

size_t roomy_stack(const struct run_history *history) {
    size_t bytes = history->limits.stack_bytes;
    if (bytes < ROOMY_STACK_BYTES)
        bytes = ROOMY_STACK_BYTES;
    size_t largest = history->subject->largest_stack;
    if (largest && largest < bytes)
        return largest;
    return bytes;
}

/* Extends the nearest run at or below the request's n along the slope that led to that run. */
static size_t expected_peak(struct observations runs, const struct run_request *request) {
    const struct observation *nearest = last_below(runs, survived, request->n + 1);
    if (!nearest)
        return 0;
    double slope = curve_of(runs, survived, FROM_ZERO, request->n + 1).last_slope;
    double peak = (double)nearest->peak_stack + slope * (double)(request->n - nearest->n);
    return (size_t)fmin(EXPECTED_PEAK_MARGIN * peak, (double)request->limits.stack_bytes);
}

/* Runs with a flat heap are kept apart, since their peaks differ from those of ordinary runs. */
static struct observations *runs_like(struct run_history *history,
                                      const struct run_request *request) {
    return request->uses_flat_heap ? &history->flat_heap_runs : &history->ordinary_runs;
}

struct observation run_afresh(struct run_history *history, struct run_request request) {
    request.limits.memory_bytes = history->limits.memory_bytes;
    request.limits.seconds = history->limits.seconds;
    request.expected_peak = expected_peak(history->ordinary_runs, &request);
    if (!request.is_untraced) {
        request.scans_memory |= history->always_scans;
        request.tries_damage |= history->always_damages;
    }

    progress_say("running %s at n = %s", history->subject_text, count_text(request.n));
    struct observation run = history->subject->run(history->subject, &request);

    /* An untraced run has no peak, so it cannot stand for any other. */
    if (!request.is_untraced) {
        struct observations *runs = runs_like(history, &request);
        APPEND(*runs, run);
    }
    if (!history->problem)
        history->problem = run.problem;
    return run;
}

/* Whether a run shows what the same n would do on a stack of this size. */
static bool stands_for(const struct observation *run, size_t stack_bytes) {
    /* A timeout is the most costly run of all, so it is never repeated. */
    if (run->stack_bytes == stack_bytes || run->status == STATUS_TIMEOUT)
        return true;
    /* Code that ran to its end without asking how large its stack was does the same on any other
     * stack that has room for it. */
    if (!survived(run->status) || run->knows_stack_size || run->doubt)
        return false;
    if (stack_bytes > run->stack_bytes)
        return true;
    size_t lost_bytes = run->stack_bytes - stack_bytes;
    return run->headroom >= lost_bytes + SURE_ROOM_BYTES;
}

struct observation run_or_reuse(struct run_history *history, struct run_request request) {
    const struct observations *runs = runs_like(history, &request);
    size_t stack_bytes = request.limits.stack_bytes;
    for (size_t i = 0; i < runs->count; i++) {
        const struct observation *run = &runs->items[i];
        if (run->n == request.n && stands_for(run, stack_bytes))
            return with_stack_size(*run, stack_bytes);
    }
    return run_afresh(history, request);
}
