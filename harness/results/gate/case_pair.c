/* What all the rules of the gate share: adding a change, and looking through a case's records. */
#include "results/gate/case_pair.h"

#include "base/memory.h"

#include <math.h>

/* Whether the new record names a recursion cycle that the old record does not. */
static bool has_another_cycle(struct record_pair pair) {
    if (!pair.old || !pair.new)
        return false;
    struct cycle new_cycle = record_cycle(pair.new);
    return new_cycle.count > 0 && !same_cycle(record_cycle(pair.old), new_cycle);
}

struct change *add_change(const struct case_pair *sides, struct record_pair pair,
                          struct finding finding) {
    struct change change = {
        .old = pair.old,
        .new = pair.new,
        .field = finding.field,
        .direction = finding.direction,
        .gated = finding.gated,
        .percent = NAN,
        .cause = finding.cause,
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
