/* What all the rules of the gate share: adding a change, and looking through a case's records. */
#include "results/gate/case_pair.h"

#include "base/memory.h"
#include "results/gate/limit_change.h"

#include <math.h>

/* Whether the new record names a recursion cycle that the old record does not. */
static bool has_another_cycle(struct record_pair pair) {
    if (!pair.old || !pair.new)
        return false;
    struct cycle new_cycle = record_cycle(pair.new);
    return new_cycle.count > 0 && !same_cycle(record_cycle(pair.old), new_cycle);
}

struct change *add_change(const struct case_pair *sides, struct record_pair pair,
                          struct ruling ruling) {
    struct change change = {
        .old = pair.old,
        .new = pair.new,
        .old_case = sides->old,
        .new_case = sides->new,
        .field = ruling.field,
        .direction = ruling.direction,
        .gated = ruling.gated,
        .percent = NAN,
        .cause = ruling.cause,
    };
    if (change.direction == WORSE)
        change.cycle_changed = has_another_cycle(pair);

    struct comparison *comparison = sides->comparison;
    APPEND(comparison->changes, change);
    if (change.gated)
        comparison->gated[change.direction]++;
    return &comparison->changes.items[comparison->changes.count - 1];
}

const struct record *first_of_measure(struct records records, enum measure measure) {
    for (size_t i = 0; i < records.count; i++)
        if (records.items[i].measure == measure)
            return &records.items[i];
    return NULL;
}

struct record_pair pair_with_old(struct records old, const struct record *new) {
    for (size_t i = 0; i < old.count; i++)
        if (record_order(&old.items[i], new) == 0)
            return (struct record_pair){.old = &old.items[i], .new = new};
    return (struct record_pair){.old = NULL, .new = new};
}

bool limit_was_raised(const struct case_pair *sides) {
    for (size_t i = 0; i < sides->new.count; i++) {
        struct record_pair pair = pair_with_old(sides->old, &sides->new.items[i]);
        if (!pair.old || pair.old->measure != MEASURE_THRESHOLD)
            continue;
        if (limit_change_between(&pair.old->threshold, &pair.new->threshold) == LIMIT_RAISED)
            return true;
    }
    return false;
}

bool shows_a_limit(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->status == STATUS_REFUSED)
            return true;
        if (record->measure == MEASURE_THRESHOLD && record->threshold.refuses_at != NONE)
            return true;
    }
    return false;
}
