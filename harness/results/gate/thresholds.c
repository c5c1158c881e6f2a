#include "results/gate/thresholds.h"

#include "base/memory.h"

#include <math.h>

/* The old record that has the same identity, or NULL. */
static const struct record *earlier(const struct case_pair *sides, const struct record *new) {
    for (size_t i = 0; i < sides->old.count; i++)
        if (record_order(&sides->old.items[i], new) == 0)
            return &sides->old.items[i];
    return NULL;
}

static bool refuses_smallest_size(const struct case_pair *sides, const struct record *new) {
    const struct record *smallest = record_in(sides->old, MEASURE_STACK);
    return new->threshold.refuses_at <= (smallest ? smallest->n : SMALLEST_LIMIT);
}

bool limit_ends_an_overflow(const struct case_pair *sides) {
    for (size_t i = 0; i < sides->new.count; i++) {
        const struct record *now = &sides->new.items[i], *old = earlier(sides, now);
        if (old && now->measure == MEASURE_THRESHOLD && now->threshold.verdict == VERDICT_REFUSES &&
            old->threshold.verdict == VERDICT_OVERFLOWS &&
            now->threshold.refuses_at <= old->threshold.overflows_at)
            return true;
    }
    return false;
}

/* NAN if it is not known. The record may be NULL. */
static double bytes_a_level_in(const struct record *record) {
    if (record && record->measure == MEASURE_GROWTH && record->growth.kind == GROWTH_LINEAR)
        return record->growth.bytes_per_level;
    if (!record || record->measure != MEASURE_THRESHOLD)
        return NAN;
    const struct threshold *threshold = &record->threshold;
    if (!isnan(threshold->bytes_per_level))
        return threshold->bytes_per_level;
    /* With no slope to go by, the peak over the depth is near enough. */
    if (threshold->boundary == BOUNDARY_EXACT && threshold->verdict == VERDICT_OVERFLOWS)
        return (double)threshold->peak_stack_bytes / (double)threshold->overflows_at;
    return NAN;
}

static bool has_instruction_count(const struct record *record) {
    return record->measure == MEASURE_INSTRUCTIONS && record->instructions != NONE;
}

/* Of the largest n that was counted; or NAN. */
static double instructions_a_level(struct records records) {
    double each_level = NAN;
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (has_instruction_count(each))
            each_level = (double)each->instructions / (double)each->n;
    return each_level;
}

/* A check takes a counter to pass on and some registers to save, or an end to inlining. */
static bool exceeds_a_check(double was, double is, double allowance) {
    return is > 1.25 * was + allowance;
}

void compare_cost_of_check(struct case_pair *sides) {
    enum { CHECK_BYTES = 64, CHECK_INSTRUCTIONS = 50 };
    double was = instructions_a_level(sides->old), is = instructions_a_level(sides->new);
    for (size_t i = 0; i < sides->new.count && sides->limit_ended_an_overflow; i++) {
        const struct record *now = &sides->new.items[i];
        sides->costs_more_than_a_check |= exceeds_a_check(bytes_a_level_in(earlier(sides, now)),
                                                          bytes_a_level_in(now), CHECK_BYTES);
        if (has_instruction_count(now) && exceeds_a_check(was, is, CHECK_INSTRUCTIONS))
            add_change(sides, (struct pair){earlier(sides, now), now}, FIELD_INSTRUCTIONS, WORSE,
                       sides->same_toolchain)
                ->cause = permanent_text(
                "a level went from %.0f to %.0f instructions, which is more than a check", was, is);
    }
}

static bool was_cut_short(const struct record *record) {
    enum stop stop = record->threshold.stopped_by;
    return record->threshold.boundary == BOUNDARY_TOO_SLOW ||
           (stop != STOP_NONE && stop != STOP_MAX_N);
}

/* The boundary of an irregular stack depends on which n were tried. */
static bool is_pinned(const struct case_pair *sides, const struct record *record) {
    return record->threshold.boundary == BOUNDARY_EXACT ||
           (record->threshold.boundary == BOUNDARY_IRREGULAR && sides->same_search);
}

static const char *where_it_overflows(const struct threshold *threshold) {
    return permanent_text("overflows at %s", count_text(threshold->overflows_at));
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
            : permanent_text("it no longer turns back%s: it %s",
                             shows_a_limit(sides->new) ? " in time" : "", where_it_overflows(new));
    return true;
}

static void compare_boundaries(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    if (old->completes_at == NONE ||
        ((old->varies || new->varies) &&
         (old->limited_by != STATUS_REFUSED || new->limited_by != STATUS_REFUSED)))
        return;
    if (is_pinned(sides, pair.old) && is_pinned(sides, pair.new))
        compare_figure(sides, pair, FIELD_COMPLETES_AT);
    else if (new->overflows_at <= old->completes_at &&
             pair.old->threshold.boundary != BOUNDARY_IRREGULAR)
        add_change(sides, pair, FIELD_COMPLETES_AT, WORSE, sides->same_toolchain)->cause =
            where_it_overflows(new);
}

static void compare_to_inconclusive(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    bool gated = sides->gates_classes && new->stopped_by != STOP_PLAN;
    if (is_safe(old->verdict) ||
        (old->refuses_at == NONE && refuses_smallest_size(sides, pair.new)))
        add_change(sides, pair, FIELD_VERDICT, WORSE, gated)->cause = pair.new->cause;
    else if (was_cut_short(pair.new) && !was_cut_short(pair.old))
        /* Outside a baseline file, a slower machine is enough to cut a search short. */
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
    unsigned long survived_to =
        old->refuses_at == NONE || was_cut_short(pair.old) ? old->completes_at : old->tried_to;
    bool was_not_tried = survived_to == NONE || new->overflows_at > survived_to;
    if (!is_safe(old->verdict) && (was_not_tried || !sides->same_search))
        add_change(sides, pair, FIELD_VERDICT, NEW, true)->cause = where_it_overflows(new);
    else
        add_change(sides, pair, FIELD_VERDICT, WORSE, sides->gates_classes)->cause =
            where_it_overflows(new);
    if (old->refuses_at != NONE && new->refuses_at != NONE)
        compare_boundaries(sides, pair);
}

static void compare_peaks(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    /* Unless a limit or a line ends there, the peak depends on which n were tried. */
    bool is_sampled = !sides->same_search &&
                      new->verdict == VERDICT_FITS &&isnan(new->bytes_per_level) &&
                      (old->still_growing || pair.new->name.kind == SUBJECT_CASE);
    if (!old->varies && !new->varies && !is_sampled && old->max_n == new->max_n)
        compare_figure(sides, pair, FIELD_PEAK_STACK);
}

static void compare_to_safe(const struct case_pair *sides, struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    const char *refusal = permanent_text("refuses at %s", count_text(new->refuses_at));
    bool has_lower_max_n = old->max_n != NONE && new->max_n < old->max_n;
    if (has_lower_max_n && is_safe(old->verdict))
        add_change(sides, pair, FIELD_MAX_N, WORSE, true)->cause = "the verdict covers less";
    if (is_safe(old->verdict))
        compare_peaks(sides, pair);
    if (old->verdict == VERDICT_OVERFLOWS && refuses_smallest_size(sides, pair.new) &&
        old->completes_at != NONE && old->completes_at >= new->refuses_at) {
        add_change(sides, pair, FIELD_VERDICT, WORSE, true)->cause =
            permanent_text("%s, which is too low for any use", refusal);
    } else if (has_lower_max_n && old->verdict == VERDICT_OVERFLOWS &&
               new->verdict == VERDICT_FITS &&new->tried_to < old->overflows_at) {
        add_change(sides, pair, FIELD_MAX_N, WORSE, true)->cause =
            "it was not run as far as the old overflow";
    } else if (old->verdict == VERDICT_OVERFLOWS || was_cut_short(pair.old) ||
               (old->verdict == VERDICT_INCONCLUSIVE && old->refuses_at == NONE)) {
        add_change(sides, pair, FIELD_VERDICT, BETTER, true)->cause =
            new->refuses_at == NONE ? NULL : refusal;
        /* Where no growth or stack record would show it. */
        if (sides->costs_more_than_a_check && !record_in(sides->new, MEASURE_GROWTH) &&
            bytes_a_level_in(pair.new) > bytes_a_level_in(pair.old))
            add_change(sides, pair, FIELD_STATUS, WORSE, sides->same_toolchain)->cause =
                permanent_text("a level went from %.0f to %.0f B, which is more than a check",
                               bytes_a_level_in(pair.old), bytes_a_level_in(pair.new));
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
