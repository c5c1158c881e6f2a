/* Readings of a search's findings that both the searches and the judgements need. */
#include "depth/findings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Two runs at one n take the same path through malloc, so they should differ by less than noise. */
enum { REPEAT_NOISE_BYTES = NOISE_BYTES / 2 };

struct curve curve_below(const struct findings *findings, unsigned long high) {
    struct observations all = {0};
    for (size_t i = 0; i < findings->pilot_runs.count; i++) {
        const struct observation *pilot_run = &findings->pilot_runs.items[i];
        if (!was_tried(findings->runs, pilot_run->n))
            APPEND(all, *pilot_run);
    }
    APPEND_ALL(all, findings->runs);
    struct curve curve = curve_of(all, survived, FROM_ZERO, high);
    free(all.items);
    return curve;
}

struct pass_condition must_complete(const struct findings *findings) {
    return (struct pass_condition){.from_n = findings->bounds.first_n, .ended = completed};
}

/* Whether another run at the same n contradicts one that survived. A difference in their peaks
 * matters only if there is an overflow that it could move. */
static bool is_contradicted(const struct observation *survivor, struct observations runs,
                            bool has_overflow) {
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *other = &runs.items[i];
        if (other->n != survivor->n || !is_evidence(other->status))
            continue;
        if (other->status != survivor->status)
            return true;
        if (has_overflow && survivor->peak_stack > other->peak_stack + REPEAT_NOISE_BYTES)
            return true;
    }
    return false;
}

bool boundary_moves(struct observations runs) {
    const struct observation *overflow = first_that(runs, overflowed);
    /* Frames shrink once a JIT compiler has finished, which may be later in another run. */
    if (overflow && overflow->has_jit)
        return true;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (survived(run->status) && is_contradicted(run, runs, overflow != NULL))
            return true;
    }
    return false;
}

unsigned long surely_completes_below(struct observations runs, unsigned long boundary) {
    unsigned long first_untrusted = boundary_moves(runs) ? boundary / 2 + 1 : boundary;
    return n_of(last_below(runs, completed, first_untrusted));
}

unsigned long surely_completes_at(struct observations runs) {
    return surely_completes_below(runs, first_n_that(runs, too_deep));
}

const struct observation *fault_in(struct observations runs) {
    const struct observation *fault = first_that(runs, is_fault);
    /* A crash on a stack that was not measured may well be that stack's overflow. */
    if (fault && fault->status == STATUS_CRASHED && fault->has_unseen_stack)
        return NULL;
    return fault;
}

static const char *failure_text(const struct observation *run) {
    const char *what = "showed nothing";
    if (run->status == STATUS_TIMEOUT)
        what = "exceeded --timeout";
    else if (run->status == STATUS_OUT_OF_MEMORY)
        what = "ran out of memory";
    if (run->cause)
        return permanent_text("the run at n = %s %s: %s", count_text(run->n), what, run->cause);
    return permanent_text("the run at n = %s %s", count_text(run->n), what);
}

static const char *ceiling_text(const struct findings *findings) {
    const char *doubt = "the runs had to stop";
    if (curve_below(findings, NO_UPPER_BOUND).is_rising)
        doubt = "its stack is still growing";
    else if (findings->bounds.hides_growth)
        doubt = "its stack cannot be watched, and may still be growing";
    return permanent_text("%s at n = %s, and for a larger n %s. Try a smaller --stack, or set "
                          "--up-to to the largest n that you need",
                          doubt, count_text(findings->bounds.ceiling),
                          findings->bounds.ceiling_cause);
}

const char *why_cut_short(const struct findings *findings) {
    const struct observation *failure = first_failure(findings->runs);
    if (failure)
        return failure_text(failure);
    if (findings->skipped_for == STOP_NONE)
        return NULL;
    if (is_past_ceiling(&findings->bounds, findings->skipped_n))
        return ceiling_text(findings);
    if (findings->skipped_for == STOP_PLAN)
        return "runs that fill this stack are slow, so they were left out";
    if (findings->time_explodes)
        return "its time grows so fast with n that no larger run would finish. Try a smaller "
               "--stack, or set --up-to to the largest n that you need";
    return permanent_text("a run at n = %s would exceed --timeout. Raise that, or try a smaller "
                          "--stack or --up-to",
                          count_text(findings->skipped_n));
}

static const char SPIKE_ENDING[] = "far more than at the n around it, so it recurses for only some "
                                   "n. Give it input that recurses for every n";

const char *spike_text(struct observations runs, unsigned long n) {
    const struct observation *spike = first_from(runs, survived, n);
    return permanent_text("it takes %s at n = %s, %s", size_text((double)spike->peak_stack),
                          count_text(n), SPIKE_ENDING);
}

bool is_spike_text(const char *cause) {
    return cause && strstr(cause, SPIKE_ENDING);
}
