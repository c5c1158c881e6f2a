#include "results/gate/case_pair.h"

#include "base/memory.h"

#include <math.h>

struct change *add_change(const struct case_pair *sides, struct pair pair, enum field field,
                          enum direction direction, bool gated) {
    struct comparison *comparison = sides->comparison;
    struct change change = {pair.old, pair.new, field, direction, gated, NAN, NULL, false};
    if (direction == WORSE && pair.old && pair.new) {
        struct cycle new_cycle = record_cycle(pair.new);
        change.cycle_changed = new_cycle.count && !same_cycle(record_cycle(pair.old), new_cycle);
    }
    APPEND(comparison->changes, change);
    comparison->gated[direction] += gated;
    return &comparison->changes.items[comparison->changes.count - 1];
}

/* Checking the depth takes instructions and bytes at every level. */
static bool is_price_of_a_limit(const struct case_pair *sides, enum field field) {
    return sides->limit_ended_an_overflow && !sides->costs_more_than_a_check &&
           (field == FIELD_COMPLETES_AT || field == FIELD_PEAK_STACK ||
            field == FIELD_BYTES_PER_LEVEL || field == FIELD_INSTRUCTIONS);
}

static bool moves_with_start(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    return record->name.kind != SUBJECT_CASE && threshold->limited_by == STATUS_OVERFLOW &&
           threshold->own_stack_bytes == NONE && threshold->reserve_bytes != NONE &&
           !threshold->runtime;
}

/* The levels that larger arguments and environment have cost a program, since they live on its
 * stack. */
static double levels_lost_to_start(struct pair pair) {
    const struct threshold *old = &pair.old->threshold, *new = &pair.new->threshold;
    if (!moves_with_start(pair.old) || !moves_with_start(pair.new))
        return 0;
    double bytes_a_level = new->bytes_per_level > 0
                               ? new->bytes_per_level
                               : (double)new->peak_stack_bytes / (double)new->completes_at;
    return ((double)new->reserve_bytes - (double)old->reserve_bytes) / bytes_a_level;
}

/* The largest change in a figure that means nothing. */
static double noise_in(const struct record *new, enum field field, double lost_levels) {
    /* Lazy binding takes more of a program's stack on some CPUs than on others. */
    enum { PROGRAM_NOISE_BYTES = 4096 };
    if (field == FIELD_PEAK_STACK && new->name.kind != SUBJECT_CASE)
        return PROGRAM_NOISE_BYTES - 1;
    if (field != FIELD_COMPLETES_AT || lost_levels == 0)
        return 0;
    /* The allowance for lost levels is good to one turn of the cycle. */
    unsigned long cycle_levels = new->threshold.cycle_levels;
    return cycle_levels == NONE ? 1 : (double)cycle_levels;
}

void compare_figure(const struct case_pair *sides, struct pair pair, enum field field) {
    double was = side_of(pair.old, field).number, is = side_of(pair.new, field).number;
    bool gated = sides->same_toolchain && field != FIELD_TIME;
    if (isnan(was))
        return;
    if (isnan(is)) {
        add_change(sides, pair, field, WORSE, gated)->cause = "vanished";
        return;
    }
    double lost = field == FIELD_COMPLETES_AT ? levels_lost_to_start(pair) : 0,
           gain = is - was + lost;
    double noise = noise_in(pair.new, field, lost);
    if (fabs(gain) <= noise || fabs(gain) * 100 <= sides->comparison->tolerance_percent * was)
        return;
    bool is_worse = (gain > 0) != (field == FIELD_COMPLETES_AT);
    gated &= !(is_worse && is_price_of_a_limit(sides, field));
    add_change(sides, pair, field, is_worse ? WORSE : BETTER, gated)->percent =
        was > 0 ? gain * 100 / was : NAN;
}

const struct record *record_in(struct records records, enum measure measure) {
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (each->measure == measure)
            return each;
    return NULL;
}

bool shows_a_limit(struct records records) {
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (each->status == STATUS_REFUSED ||
            (each->measure == MEASURE_THRESHOLD && each->threshold.refuses_at != NONE))
            return true;
    return false;
}
