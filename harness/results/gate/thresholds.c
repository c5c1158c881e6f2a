/* Compares two threshold records. The new verdict chooses the rule, and each rule has a part of
 * this file.
 *
 * A threshold's boundary lies between the n that complete and the n that overflow or are refused.
 * An n that a threshold lacks is NONE, which compares as larger than every real n. */
#include "results/gate/thresholds.h"

#include "base/memory.h"
#include "results/gate/figures.h"
#include "results/gate/limit_change.h"
#include "results/gate/limit_cost.h"

#include <math.h>

/* ---- Facts about thresholds */

/* Whether the search stopped early, for a reason other than having reached the largest n to try. */
static bool was_cut_short(const struct threshold *threshold) {
    if (threshold->boundary == BOUNDARY_TOO_SLOW)
        return true;
    return threshold->stopped_by != STOP_NONE && threshold->stopped_by != STOP_MAX_N;
}

static bool is_newly_cut_short(struct record_pair pair) {
    return was_cut_short(&pair.new->threshold) && !was_cut_short(&pair.old->threshold);
}

/* Whether the limit is so low that it refuses the smallest n at which the case was measured. */
static bool refuses_smallest_size(const struct case_pair *sides, const struct threshold *new) {
    const struct record *smallest = first_of_measure(sides->old, MEASURE_STACK);
    unsigned long smallest_n = smallest ? smallest->n : SMALLEST_LIMIT;
    return new->refuses_at <= smallest_n;
}

static const char *overflow_text(const struct threshold *threshold) {
    return permanent_text("overflows at %s", count_text(threshold->overflows_at));
}

static const char *refusal_text(const struct threshold *threshold) {
    return permanent_text("refuses at %s", count_text(threshold->refuses_at));
}

/* ---- The boundary has moved */

/* Whether the boundary can be compared as a figure. The boundary of an irregular stack depends on
 * which n were tried. */
static bool has_comparable_boundary(const struct case_pair *sides,
                                    const struct threshold *threshold) {
    if (threshold->boundary == BOUNDARY_IRREGULAR)
        return sides->same_search;
    return threshold->boundary == BOUNDARY_EXACT;
}

static void compare_boundaries(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (old->completes_at == NONE)
        return;
    /* A depth limit stays where it is, even if the use of stack varies from run to run. */
    bool both_are_limits = old->limited_by == STATUS_REFUSED && new->limited_by == STATUS_REFUSED;
    bool either_varies = old->varies || new->varies;
    if (either_varies && !both_are_limits)
        return;

    if (has_comparable_boundary(sides, old) && has_comparable_boundary(sides, new)) {
        compare_figure(sides, pair, FIELD_COMPLETES_AT);
        return;
    }
    /* Without two exact figures, the only sure change is an overflow at an n that completed. */
    bool overflows_sooner = new->overflows_at <= old->completes_at;
    if (overflows_sooner && old->boundary != BOUNDARY_IRREGULAR) {
        struct ruling ruling = {.field = FIELD_COMPLETES_AT,
                                .direction = WORSE,
                                .gated = sides->same_toolchain,
                                .cause = overflow_text(new)};
        add_change(sides, pair, ruling);
    }
}

/* ---- The depth limit has gone */

static bool has_lost_its_limit(const struct threshold *old, const struct threshold *new) {
    if (!has_limit(old) || has_limit(new))
        return false;
    if (new->verdict == VERDICT_OVERFLOWS)
        return true;
    /* A search that ended below the old limit cannot tell whether the limit is still there. */
    bool passed_old_limit = new->tried_to >= old->refuses_at;
    return passed_old_limit && new->verdict == VERDICT_FITS;
}

static void report_lost_limit(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *new = &pair.new->threshold;
    struct ruling ruling = {.field = FIELD_VERDICT,
                            .direction = WORSE,
                            .gated = sides->gates_classes,
                            .cause = REMARK_LIMIT_LOST};
    if (new->verdict == VERDICT_OVERFLOWS) {
        /* If another record shows a limit, then the limit is only too high for this stack. */
        const char *qualifier = shows_a_limit(sides->new) ? " in time" : "";
        ruling.cause =
            permanent_text("%s%s: it %s", REMARK_LIMIT_LOST, qualifier, overflow_text(new));
    }
    add_change(sides, pair, ruling);
}

/* ---- The new verdict is "inconclusive" */

/* A cycle of names is one input with no n, and the usual fix for it is to reject it. */
static bool now_rejects_its_one_input(struct record_pair pair) {
    const struct shape *shape = pair.old->name.shape;
    const struct threshold *old = &pair.old->threshold;
    bool is_one_input = shape_is_nest(shape) && !shape_depends_on_n(shape) && old->max_n == 1;
    return is_one_input && old->verdict == VERDICT_OVERFLOWS && has_limit(&pair.new->threshold);
}

static void compare_to_inconclusive(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    bool only_an_estimate_was_wanted = new->stopped_by == STOP_PLAN;
    struct ruling ruling = {.field = FIELD_VERDICT,
                            .direction = WORSE,
                            .gated = sides->gates_classes && !only_an_estimate_was_wanted,
                            .cause = pair.new->cause};

    if (now_rejects_its_one_input(pair)) {
        ruling.direction = BETTER;
        ruling.cause = "it now rejects the input that overflowed";
        add_change(sides, pair, ruling);
        return;
    }

    /* Without a new limit, refuses_at is NONE, and so this is false. */
    bool gained_useless_limit = !has_limit(old) && refuses_smallest_size(sides, new);
    if (is_safe(old->verdict) || gained_useless_limit) {
        add_change(sides, pair, ruling);
    } else if (is_newly_cut_short(pair)) {
        /* Unless the results are deterministic, a slower machine is enough to run out of time. */
        if (new->stopped_by == STOP_TIME && !sides->new_context->deterministic)
            ruling.gated = false;
        if (!ruling.cause)
            ruling.cause = stop_names[new->stopped_by];
        add_change(sides, pair, ruling);
    } else {
        compare_boundaries(sides, pair);
    }
}

/* ---- The new verdict is "overflows" */

static void compare_two_overflows(const struct case_pair *sides, struct record_pair pair) {
    if (!is_newly_cut_short(pair)) {
        compare_boundaries(sides, pair);
        return;
    }
    struct ruling ruling = {.field = FIELD_STATUS,
                            .direction = WORSE,
                            .gated = sides->new_context->deterministic,
                            .cause = pair.new->cause};
    add_change(sides, pair, ruling);
}

/* Returns the largest n that is known not to overflow, or NONE. A refusal is not an overflow, so a
 * finished search of code with a limit vouches for every n that it tried. */
static unsigned long largest_n_survived(const struct threshold *threshold) {
    if (has_limit(threshold) && !was_cut_short(threshold))
        return threshold->tried_to;
    return threshold->completes_at;
}

/* Whether the old code may have had this overflow too, at an n that the old search did not try. */
static bool old_search_could_miss_overflow(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    if (is_safe(old->verdict))
        return false;
    if (!sides->same_search)
        return true;
    unsigned long survived_to = largest_n_survived(old);
    return survived_to == NONE || pair.new->threshold.overflows_at > survived_to;
}

static void compare_to_overflow(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (old->verdict == VERDICT_OVERFLOWS) {
        compare_two_overflows(sides, pair);
        return;
    }

    struct ruling ruling = {.field = FIELD_VERDICT, .cause = overflow_text(new)};
    if (old_search_could_miss_overflow(sides, pair)) {
        ruling.direction = NEW;
        ruling.gated = true;
    } else {
        ruling.direction = WORSE;
        ruling.gated = sides->gates_classes;
    }
    add_change(sides, pair, ruling);

    if (has_limit(old) && has_limit(new))
        compare_boundaries(sides, pair);
}

/* ---- The new verdict is safe: "fits" or "refuses" */

static bool has_lower_max_n(const struct threshold *old, const struct threshold *new) {
    return old->max_n != NONE && new->max_n < old->max_n;
}

/* Whether a search that tried other n might find another peak. It would not if a limit ends the
 * growth, if the growth is linear, or if the subject is a program whose stack had levelled off. Any
 * other peak is only the highest among the n that were tried. */
static bool peak_depends_on_search(struct record_pair pair) {
    const struct threshold *new = &pair.new->threshold;
    bool is_linear = !isnan(new->bytes_per_level);
    if (new->verdict != VERDICT_FITS || is_linear)
        return false;
    return pair.old->threshold.still_growing || pair.new->name.kind == SUBJECT_CASE;
}

static void compare_peaks(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (old->varies || new->varies || old->max_n != new->max_n)
        return;
    if (!sides->same_search && peak_depends_on_search(pair))
        return;
    compare_figure(sides, pair, FIELD_PEAK_STACK);
}

static void report_lower_max_n(const struct case_pair *sides, struct record_pair pair,
                               const char *cause) {
    struct ruling ruling = {
        .field = FIELD_MAX_N, .direction = WORSE, .gated = true, .cause = cause};
    add_change(sides, pair, ruling);
}

static void report_improved_verdict(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *new = &pair.new->threshold;
    struct ruling ruling = {.field = FIELD_VERDICT, .direction = BETTER, .gated = true};
    if (has_limit(new))
        ruling.cause = refusal_text(new);
    add_change(sides, pair, ruling);
    compare_stack_cost_of_limit(sides, pair);
}

/* An overflow that has gone is an improvement, unless it went because almost everything is refused,
 * or because the search no longer goes that far. */
static void compare_overflow_to_safe(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    bool refuses_what_completed = old->completes_at != NONE && new->refuses_at <= old->completes_at;
    bool fits = new->verdict == VERDICT_FITS;
    bool stops_below_overflow = fits && new->tried_to < old->overflows_at;

    if (refuses_what_completed && refuses_smallest_size(sides, new)) {
        struct ruling ruling = {
            .field = FIELD_VERDICT,
            .direction = WORSE,
            .gated = true,
            .cause = permanent_text("%s, which is too low for any use", refusal_text(new)),
        };
        add_change(sides, pair, ruling);
    } else if (stops_below_overflow && has_lower_max_n(old, new)) {
        report_lower_max_n(sides, pair, "it was not run as far as the old overflow");
    } else {
        report_improved_verdict(sides, pair);
    }
}

/* The code has gained a limit, though it fitted on this stack without one. */
static void report_added_limit(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *new = &pair.new->threshold;
    struct ruling ruling = {.field = FIELD_VERDICT, .cause = refusal_text(new)};
    bool refuses_what_completed = new->refuses_at <= pair.old->threshold.completes_at;
    if (refuses_what_completed) {
        ruling.direction = WORSE;
        /* The limit is excused if it ended an overflow on a smaller stack. */
        ruling.gated = sides->gates_classes && !sides->limit_ended_an_overflow;
    } else {
        ruling.direction = NEW;
        ruling.gated = true;
    }
    add_change(sides, pair, ruling);
}

/* A wrong value or a crash in any record of a case makes all its safe verdicts inconclusive. The
 * figures of a search that ran to its end still stand. */
static bool was_safe_but_for_a_fault(const struct case_pair *sides, const struct threshold *old) {
    if (old->verdict != VERDICT_INCONCLUSIVE || was_cut_short(old))
        return false;
    for (size_t i = 0; i < sides->old.count; i++)
        if (is_fault(sides->old.items[i].status))
            return true;
    return false;
}

static void compare_to_safe(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (old->verdict == VERDICT_OVERFLOWS) {
        compare_overflow_to_safe(sides, pair);
        return;
    }
    bool was_safe = is_safe(old->verdict) || was_safe_but_for_a_fault(sides, old);
    if (was_safe) {
        if (has_lower_max_n(old, new))
            report_lower_max_n(sides, pair, "the verdict holds only up to a smaller n");
        compare_peaks(sides, pair);
    }

    bool was_inconclusive_without_limit = !was_safe && !has_limit(old);
    bool has_better_verdict = was_cut_short(old) || was_inconclusive_without_limit;
    bool kept_its_limit = has_limit(old) && has_limit(new);
    if (has_better_verdict)
        report_improved_verdict(sides, pair);
    else if (kept_its_limit)
        compare_boundaries(sides, pair);
    else if (has_limit(new))
        report_added_limit(sides, pair);
}

/* ---- Choosing the rule */

void compare_thresholds(const struct case_pair *sides, struct record_pair pair) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (is_fault(pair.old->status)) {
        struct ruling fault_has_gone = {.field = FIELD_STATUS, .direction = BETTER, .gated = true};
        add_change(sides, pair, fault_has_gone);
    } else if (has_lost_its_limit(old, new)) {
        report_lost_limit(sides, pair);
    } else if (new->verdict == VERDICT_INCONCLUSIVE) {
        compare_to_inconclusive(sides, pair);
    } else if (new->verdict == VERDICT_OVERFLOWS) {
        compare_to_overflow(sides, pair);
    } else {
        compare_to_safe(sides, pair);
    }
}
