#include "gate/case_pair.h"

#include "model/memory.h"

#include <math.h>

struct change *add_change(const struct case_pair *sides, struct pair pair, enum field field,
                          enum direction direction, bool gated) {
    struct comparison *comparison = sides->comparison;
    struct change change = {pair.old, pair.new, field, direction, gated, NAN, NULL, false};
    change.cycle_changed = direction == WORSE && pair.old &&
                           pair.new &&pair.new->threshold.cycle.count &&
                           !same_cycle(pair.old->threshold.cycle, pair.new->threshold.cycle);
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

/* The levels that a program's arguments and environment cost it, since they live on its stack. */
static double levels_lost_to_start(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    if (record->name.kind == SUBJECT_CASE || threshold->limited_by != STATUS_OVERFLOW ||
        threshold->own_stack_bytes != NONE || threshold->reserve_bytes == NONE ||
        threshold->runtime)
        return 0;
    return (double)threshold->reserve_bytes * (double)threshold->completes_at /
           (double)record->peak_stack_bytes;
}

static double net_figure(const struct record *record, enum field field) {
    return side_of(record, field).number +
           (field == FIELD_COMPLETES_AT ? levels_lost_to_start(record) : 0);
}

void compare_figure(const struct case_pair *sides, struct pair pair, enum field field) {
    /* Lazy binding takes more of a program's stack on some CPUs than on others. */
    enum { PROGRAM_NOISE_BYTES = 4096 };
    double was = side_of(pair.old, field).number, is = side_of(pair.new, field).number;
    bool gated = sides->same_toolchain && field != FIELD_TIME;
    if (isnan(was))
        return;
    if (isnan(is)) {
        add_change(sides, pair, field, WORSE, gated)->cause = "vanished";
        return;
    }
    double gain = net_figure(pair.new, field) - net_figure(pair.old, field);
    /* Less than a level is the rounding of that allowance. */
    double noise = pair.new->name.kind == SUBJECT_CASE              ? 0
                   : field == FIELD_PEAK_STACK                      ? PROGRAM_NOISE_BYTES - 1
                   : field == FIELD_COMPLETES_AT &&gain != is - was ? 1
                                                                    : 0;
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
        if (each->status == STATUS_REFUSED || each->threshold.refuses_at != NONE)
            return true;
    return false;
}
