#include "gate/thresholds.h"

#include "model/memory.h"

#include <math.h>

bool limit_ends_an_overflow(const struct case_pair *sides) {
    for (const struct record *new = sides->new.items; new < sides->new.items + sides->new.count;
         new ++) {
        if (new->measure != MEASURE_THRESHOLD || new->threshold.verdict != VERDICT_REFUSES)
            continue;
        const struct record *old = record_in(sides->old, MEASURE_THRESHOLD, new->stack_limit_bytes);
        if (old && old->threshold.verdict == VERDICT_OVERFLOWS &&
            new->threshold.refuses_at <= old->threshold.overflows_at)
            return true;
    }
    return false;
}

/* Near enough for this: the stack's size over the depth that fills it. */
static double bytes_a_level_in(const struct record *record) {
    if (record && record->growth.kind == GROWTH_LINEAR)
        return record->growth.bytes_per_level;
    return record && record->status == STATUS_EXACT &&
                   record->threshold.verdict == VERDICT_OVERFLOWS
               ? (double)record->stack_limit_bytes / (double)record->threshold.overflows_at
               : NAN;
}

bool costs_more_than_a_check(const struct case_pair *sides) {
    /* A counter to pass on and some registers to save, or an end to inlining. */
    enum { CHECK_BYTES = 64 };
    for (size_t i = 0; i < sides->new.count; i++) {
        const struct record *now = &sides->new.items[i];
        unsigned long stack = now->measure == MEASURE_THRESHOLD ? now->stack_limit_bytes : NONE;
        double was = bytes_a_level_in(record_in(sides->old, now->measure, stack));
        if (bytes_a_level_in(now) > 1.25 * was + CHECK_BYTES)
            return true;
    }
    return false;
}

static bool was_cut_short(const struct record *record) {
    enum stop stop = record->threshold.stopped_by;
    return record->status == STATUS_TOO_SLOW || (stop != STOP_NONE && stop != STOP_REACH);
}

/* The boundary of an irregular stack depends on which n were tried. */
static bool is_pinned(const struct case_pair *sides, const struct record *record) {
    return record->status == STATUS_EXACT ||
           (record->status == STATUS_IRREGULAR && sides->same_search);
}

static const char *where_it_overflows(const struct threshold *threshold) {
    return lasting_text("overflows at %s", count_text(threshold->overflows_at).chars);
}

/* Returns whether the limit has gone, as far as this stack can show. */
static bool compare_limit(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    bool overflows = new->verdict == VERDICT_OVERFLOWS;
    if (old->refuses_at == NONE || new->refuses_at != NONE ||
        !(overflows || (new->verdict == VERDICT_FITS &&new->tried_to >= old->refuses_at)))
        return false;
    add_change(sides, pair, FIELD_VERDICT, WORSE, sides->gates_classes)->cause =
        !overflows
            ? "it no longer turns back"
            : lasting_text("it no longer turns back%s: it %s",
                           shows_a_limit(sides->new) ? " in time" : "", where_it_overflows(new));
    return true;
}

static void compare_boundaries(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    if (old->completes_at == NONE)
        return;
    if (is_pinned(sides, pair.old) && is_pinned(sides, pair.new))
        compare_figure(sides, pair, FIELD_COMPLETES_AT);
    else if (new->overflows_at <= old->completes_at && pair.old->status != STATUS_IRREGULAR)
        add_change(sides, pair, FIELD_COMPLETES_AT, WORSE, sides->same_toolchain)->cause =
            where_it_overflows(new);
}

static void compare_to_inconclusive(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    bool gated = sides->gates_classes && new->stopped_by != STOP_PLAN;
    if (is_safe(old->verdict))
        add_change(sides, pair, FIELD_VERDICT, WORSE, gated)->cause = pair.new->cause;
    else if (was_cut_short(pair.new) && !was_cut_short(pair.old))
        /* Outside a baseline, a slower machine is enough to cut a search short. */
        add_change(sides, pair, FIELD_VERDICT, WORSE,
                   gated && (sides->new_context->deterministic || new->stopped_by != STOP_TIME))
            ->cause = pair.new->cause ? pair.new->cause : stop_names[new->stopped_by];
    else
        compare_boundaries(sides, pair);
}

static void compare_to_overflow(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    if (old->verdict == VERDICT_OVERFLOWS) {
        if (was_cut_short(pair.new) && !was_cut_short(pair.old))
            add_change(sides, pair, FIELD_STATUS, WORSE, sides->new_context->deterministic)->cause =
                pair.new->cause;
        else
            compare_boundaries(sides, pair);
        return;
    }
    bool was_not_tried = old->completes_at == NONE || new->overflows_at > old->completes_at;
    if (!is_safe(old->verdict) && (was_not_tried || !sides->same_search))
        add_change(sides, pair, FIELD_VERDICT, NEW, true)->cause = where_it_overflows(new);
    else
        add_change(sides, pair, FIELD_VERDICT, WORSE, sides->gates_classes)->cause =
            where_it_overflows(new);
    if (old->refuses_at != NONE && new->refuses_at != NONE)
        compare_boundaries(sides, pair);
}

static void compare_to_safe(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    const char *refusal = lasting_text("refuses at %s", count_text(new->refuses_at).chars);
    bool reaches_less = old->reach != NONE && new->reach < old->reach;
    if (reaches_less && is_safe(old->verdict))
        add_change(sides, pair, FIELD_REACH, WORSE, true)->cause = "the verdict covers less";
    if (reaches_less && old->verdict == VERDICT_OVERFLOWS &&
        new->verdict == VERDICT_FITS &&new->tried_to < old->overflows_at) {
        add_change(sides, pair, FIELD_REACH, WORSE, true)->cause =
            "it was not run as far as the old overflow";
    } else if (old->verdict == VERDICT_OVERFLOWS || was_cut_short(pair.old) ||
               (old->verdict == VERDICT_INCONCLUSIVE && old->refuses_at == NONE)) {
        add_change(sides, pair, FIELD_VERDICT, BETTER, true)->cause =
            new->refuses_at == NONE ? NULL : refusal;
    } else if (old->refuses_at != NONE && new->refuses_at != NONE) {
        compare_boundaries(sides, pair);
    } else if (new->refuses_at != NONE) {
        bool refuses_what_worked = new->refuses_at <= old->completes_at;
        add_change(sides, pair, FIELD_VERDICT, refuses_what_worked ? WORSE : NEW,
                   !refuses_what_worked ||
                       (sides->gates_classes && !sides->limit_ended_an_overflow))
            ->cause = refusal;
    }
}

void compare_thresholds(const struct case_pair *sides, struct pair pair) {
    if (is_fault(pair.old->status))
        add_change(sides, pair, FIELD_STATUS, BETTER, true);
    else if (compare_limit(sides, pair))
        return;
    else if (pair.new->threshold.verdict == VERDICT_INCONCLUSIVE)
        compare_to_inconclusive(sides, pair);
    else if (pair.new->threshold.verdict == VERDICT_OVERFLOWS)
        compare_to_overflow(sides, pair);
    else
        compare_to_safe(sides, pair);
}
