#include "program/explore/even_and_odd.h"

#include "base/memory.h"
#include "depth/findings.h"

#include <string.h>

static bool has_only_spikes(const struct answer *answer) {
    bool has_spike = false;
    for (size_t i = 0; i < answer->records.count; i++) {
        const struct record *record = &answer->records.items[i];
        if (is_safe(record->threshold.verdict))
            continue;
        if (!is_spike_text(record->cause))
            return false;
        has_spike = true;
    }
    return has_spike;
}

static bool has_escape_in_braces(struct shape_spelling spelling) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        if (strstr(spelling.parts[part], "\\{"))
            return true;
    return false;
}

static const char *joined(const char *first, const char *second) {
    return permanent_text("%s%s", first, second);
}

struct program_queries split_into_even_and_odd(const struct program_query *asked,
                                               const struct answer *answer) {
    struct program_queries halves = {0};
    if (!has_only_spikes(answer))
        return halves;
    struct shape_spelling whole = shape_spelling_of(asked->program.input);
    if (has_escape_in_braces(whole))
        return halves;

    struct shape_spelling even = whole;
    even.parts[OPEN] = joined(whole.parts[OPEN], whole.parts[OPEN]);
    even.parts[CLOSE] = joined(whole.parts[CLOSE], whole.parts[CLOSE]);
    struct shape_spelling odd = even;
    odd.parts[PREFIX] = joined(whole.parts[PREFIX], whole.parts[OPEN]);
    odd.parts[SUFFIX] = joined(whole.parts[CLOSE], whole.parts[SUFFIX]);

    struct program_query half = *asked;
    half.program.input = shape_parse(even);
    APPEND(halves, half);
    half.program.input = shape_parse(odd);
    APPEND(halves, half);
    return halves;
}
