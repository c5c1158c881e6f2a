/* Finds a depth limit that has ended an overflow, and judges what it costs per level. */
#include "results/gate/limit_cost.h"

#include "base/memory.h"

#include <math.h>

/* A depth check passes a counter on and saves some registers, and it may prevent inlining. For
 * that, the cost of a level may grow by this factor and then by one of the allowances. */
static const double ALLOWED_COST_FACTOR = 1.25;
enum { ALLOWANCE_BYTES = 64, ALLOWANCE_INSTRUCTIONS = 50 };

/* Returns false if either cost is NAN, which means that it is not known. */
static bool exceeds_depth_check(double old_cost, double new_cost, double allowance) {
    return new_cost > ALLOWED_COST_FACTOR * old_cost + allowance;
}

/* Pairs the new record at this position with the old one that has the same identity, if any. */
static struct record_pair pair_for_new_record(const struct case_pair *sides, size_t position) {
    return pair_with_old(sides->old, &sides->new.items[position]);
}

static bool refuses_what_overflowed(struct record_pair pair) {
    if (!pair.old || pair.new->measure != MEASURE_THRESHOLD)
        return false;
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (old->verdict != VERDICT_OVERFLOWS || new->verdict != VERDICT_REFUSES)
        return false;
    return new->refuses_at <= old->overflows_at;
}

static bool limit_ends_an_overflow(const struct case_pair *sides) {
    for (size_t i = 0; i < sides->new.count; i++)
        if (refuses_what_overflowed(pair_for_new_record(sides, i)))
            return true;
    return false;
}

/* ---- The cost in stack */

/* Returns NAN if the record is NULL, or does not show what a level takes. */
static double bytes_per_level_in(const struct record *record) {
    if (!record)
        return NAN;
    if (record->measure == MEASURE_GROWTH && record->growth.kind == GROWTH_LINEAR)
        return record->growth.bytes_per_level;
    if (record->measure != MEASURE_THRESHOLD)
        return NAN;

    const struct threshold *threshold = &record->threshold;
    if (!isnan(threshold->bytes_per_level))
        return threshold->bytes_per_level;
    /* The search found no slope, but the peak divided by the depth is near enough. */
    if (threshold->boundary == BOUNDARY_EXACT && threshold->verdict == VERDICT_OVERFLOWS)
        return (double)threshold->peak_stack_bytes / (double)threshold->overflows_at;
    return NAN;
}

static bool costs_too_much_stack(const struct case_pair *sides) {
    for (size_t i = 0; i < sides->new.count; i++) {
        struct record_pair pair = pair_for_new_record(sides, i);
        double old_bytes = bytes_per_level_in(pair.old);
        double new_bytes = bytes_per_level_in(pair.new);
        if (exceeds_depth_check(old_bytes, new_bytes, ALLOWANCE_BYTES))
            return true;
    }
    return false;
}

void compare_stack_cost_of_limit(const struct case_pair *sides, struct record_pair pair) {
    /* In a case that has a growth record, the growth or stack records already show the cost. */
    if (!sides->limit_costs_too_much || first_of_measure(sides->new, MEASURE_GROWTH))
        return;
    double old_bytes = bytes_per_level_in(pair.old);
    double new_bytes = bytes_per_level_in(pair.new);
    if (new_bytes > old_bytes) {
        struct ruling ruling = {
            .field = FIELD_STATUS,
            .direction = WORSE,
            .gated = sides->same_toolchain,
            .cause = permanent_text("the stack per level went from %.0f to %.0f B, which is more "
                                    "than a depth check needs",
                                    old_bytes, new_bytes),
        };
        add_change(sides, pair, ruling);
    }
}

/* ---- The cost in instructions */

static bool has_instruction_count(const struct record *record) {
    return record->measure == MEASURE_INSTRUCTIONS && record->instructions != NONE;
}

/* Returns the figure for the largest n that was counted, or NAN if none was. The records are
 * sorted, so that n comes last. */
static double instructions_per_level_in(struct records records) {
    double per_level = NAN;
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (has_instruction_count(record))
            per_level = (double)record->instructions / (double)record->n;
    }
    return per_level;
}

/* The costs are compared per level, since the limit may refuse the n that the old side counted. */
static void compare_instruction_cost_of_limit(const struct case_pair *sides) {
    double old_cost = instructions_per_level_in(sides->old);
    double new_cost = instructions_per_level_in(sides->new);
    if (!exceeds_depth_check(old_cost, new_cost, ALLOWANCE_INSTRUCTIONS))
        return;
    struct ruling ruling = {
        .field = FIELD_INSTRUCTIONS,
        .direction = WORSE,
        .gated = sides->same_toolchain,
        .cause = permanent_text("the instructions per level went from %.0f to %.0f, which is more "
                                "than a depth check needs",
                                old_cost, new_cost),
    };
    for (size_t i = 0; i < sides->new.count; i++)
        if (has_instruction_count(&sides->new.items[i]))
            add_change(sides, pair_for_new_record(sides, i), ruling);
}

void assess_new_limit(struct case_pair *sides) {
    sides->limit_ended_an_overflow = limit_ends_an_overflow(sides);
    if (!sides->limit_ended_an_overflow)
        return;
    sides->limit_costs_too_much = costs_too_much_stack(sides);
    compare_instruction_cost_of_limit(sides);
}
