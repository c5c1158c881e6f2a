#include "program/explore/without_spaces.h"

#include "base/memory.h"
#include "base/shell.h"
#include "program/explore/candidate.h"

#include <stdlib.h>

static bool ran_out_of_time_past_a_limit(const struct answer *answer) {
    bool ran_out = false;
    for (size_t i = 0; i < answer->records.count; i++) {
        const struct threshold *threshold = &answer->records.items[i].threshold;
        if (threshold->verdict == VERDICT_REFUSES)
            continue;
        bool is_past_a_limit =
            threshold->verdict == VERDICT_INCONCLUSIVE && threshold->refuses_at != NONE;
        if (!is_past_a_limit || threshold->stopped_by != STOP_TIME)
            return false;
        ran_out = true;
    }
    return ran_out;
}

static const char *spelling_without_spaces(const char *spelling) {
    char *shorter = with_replaced(spelling, " ", "");
    const char *result = permanent_text("%s", shorter);
    free(shorter);
    return result;
}

const struct shape *shape_without_spaces(const struct shape *shape, const struct answer *answer) {
    if (!ran_out_of_time_past_a_limit(answer))
        return NULL;
    struct shape_spelling spelling = shape_spelling_of(shape);
    spelling.parts[OPEN] = spelling_without_spaces(spelling.parts[OPEN]);
    spelling.parts[CLOSE] = spelling_without_spaces(spelling.parts[CLOSE]);
    const struct shape *shorter = shape_parse(spelling);
    bool is_usable = spelling.parts[OPEN][0] != '\0' && shape_order(shorter, shape) != 0;
    return is_usable ? shorter : NULL;
}

bool is_same_limit_and_safe(const struct answer *shorter, const struct answer *original) {
    if (shorter->problem || shorter->records.count != original->records.count)
        return false;
    for (size_t i = 0; i < shorter->records.count; i++) {
        const struct threshold *second = &shorter->records.items[i].threshold;
        const struct threshold *first = &original->records.items[i].threshold;
        /* The search that ran out of time may not have narrowed its limit to one n. */
        bool has_same_limit =
            second->refuses_at > first->completes_at && second->refuses_at <= first->refuses_at;
        bool is_as_deep = second->peak_stack_bytes + NOISE_BYTES >= first->peak_stack_bytes;
        if (second->verdict != VERDICT_REFUSES || !has_same_limit || !is_as_deep)
            return false;
    }
    return true;
}
