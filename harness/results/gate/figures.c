/* Decides whether a figure has really moved, in which direction, and whether that is gated. */
#include "results/gate/figures.h"

#include "results/gate/limit_change.h"

#include <math.h>

/* Lazy binding takes more of a program's stack on some CPUs than on others, so a program's peak
 * must move by at least this much to count. */
enum { SMALLEST_PROGRAM_CHANGE_BYTES = 4096 };

/* A program's arguments and environment are stored on its main stack, in what a threshold calls the
 * reserve. They move an overflow of that stack. They do not move an overflow of a thread's own
 * stack, or one in a language runtime. */
static bool depends_on_reserve(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    if (record->name.kind == SUBJECT_CASE || threshold->limited_by != STATUS_OVERFLOW)
        return false;
    bool is_on_main_stack = threshold->own_stack_bytes == NONE && !threshold->runtime;
    return is_on_main_stack && threshold->reserve_bytes != NONE;
}

/* Returns the levels of recursion that a larger reserve has cost a program. The result is negative
 * if the reserve has shrunk. */
static double levels_lost_to_reserve(struct record_pair pair) {
    if (!depends_on_reserve(pair.old) || !depends_on_reserve(pair.new))
        return 0;
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    double added_bytes = (double)new->reserve_bytes - (double)old->reserve_bytes;
    if (new->bytes_per_level > 0)
        return added_bytes / new->bytes_per_level;
    /* The search found no slope, so bytes_per_level is NAN. */
    double average_bytes_per_level = (double)new->peak_stack_bytes / (double)new->completes_at;
    return added_bytes / average_bytes_per_level;
}

/* Returns the largest change in a figure that means nothing. */
static double noise_in(const struct record *new, enum field field, double lost_levels) {
    if (field == FIELD_PEAK_STACK && new->name.kind != SUBJECT_CASE)
        return SMALLEST_PROGRAM_CHANGE_BYTES - 1;
    if (field != FIELD_COMPLETES_AT || lost_levels == 0)
        return 0;
    /* The lost levels are an estimate, which may be off by one turn of the recursion cycle. */
    unsigned long cycle_levels = new->threshold.cycle_levels;
    return cycle_levels == NONE ? 1 : (double)cycle_levels;
}

/* Every figure is a cost, except for the largest n that completes. */
static enum direction direction_of(enum field field, double increase) {
    if (field == FIELD_COMPLETES_AT)
        return increase > 0 ? BETTER : WORSE;
    return increase > 0 ? WORSE : BETTER;
}

/* A depth check takes instructions and bytes at every level. The gate accepts that cost from a
 * limit that ends an overflow. */
static bool is_excused_by_limit(const struct case_pair *sides, enum field field) {
    if (!sides->limit_ended_an_overflow || sides->limit_costs_too_much)
        return false;
    return field == FIELD_COMPLETES_AT || field == FIELD_PEAK_STACK ||
           field == FIELD_BYTES_PER_LEVEL || field == FIELD_INSTRUCTIONS;
}

/* The largest n that completes is a depth limit, if that limit is what stopped both searches. */
static bool is_depth_limit(struct record_pair pair, enum field field) {
    return field == FIELD_COMPLETES_AT && pair.old->threshold.limited_by == STATUS_REFUSED &&
           pair.new->threshold.limited_by == STATUS_REFUSED;
}

/* Amends the ruling on a depth limit that has moved. A limit that counts levels is the same under
 * any toolchain, so it is gated under any. A higher limit lets input take more stack, so it is
 * reported as new, and not as better. */
static void apply_limit_rules(const struct case_pair *sides, struct record_pair pair,
                              struct ruling *ruling) {
    const struct threshold *old = &pair.old->threshold;
    const struct threshold *new = &pair.new->threshold;
    if (limits_are_counts(old, new))
        ruling->gated = sides->gates_classes;
    if (limit_change_between(old, new) == LIMIT_RAISED) {
        ruling->direction = NEW;
        ruling->cause = REMARK_LIMIT_RAISED;
    }
}

void compare_figure(const struct case_pair *sides, struct record_pair pair, enum field field) {
    double old = field_value_of(pair.old, field).number;
    double new = field_value_of(pair.new, field).number;
    if (isnan(old))
        return;
    struct ruling ruling = {.field = field, .gated = sides->same_toolchain && field != FIELD_TIME};
    if (isnan(new)) {
        ruling.direction = WORSE;
        ruling.cause = REMARK_VANISHED;
        add_change(sides, pair, ruling);
        return;
    }

    /* The levels that went to a larger reserve are given back, since the code did not lose them.
     * Only a threshold has FIELD_COMPLETES_AT, so for that field both records are thresholds. */
    double lost_levels = field == FIELD_COMPLETES_AT ? levels_lost_to_reserve(pair) : 0;
    double increase = new - old + lost_levels;
    bool is_noise = fabs(increase) <= noise_in(pair.new, field, lost_levels);
    bool is_tolerated = fabs(increase) * 100 <= sides->comparison->tolerance_percent * old;
    if (is_noise || is_tolerated)
        return;

    ruling.direction = direction_of(field, increase);
    if (is_depth_limit(pair, field))
        apply_limit_rules(sides, pair, &ruling);
    if (ruling.direction == WORSE && is_excused_by_limit(sides, field))
        ruling.gated = false;
    struct change *change = add_change(sides, pair, ruling);
    if (old > 0)
        change->percent = increase * 100 / old;
}
