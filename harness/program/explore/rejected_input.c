/* A shape loses its row only if no run overflowed or crashed, so in doubt the row stays. */
#include "program/explore/rejected_input.h"

#include "depth/silent_limit.h"

#include <stdlib.h>

/* Printing an error can take this much more stack than a sample does, with no recursion. */
enum { ERROR_PATH_BYTES = 16 * 1024 };

/* The frames of a recursion cannot always be read, so a high peak counts as a sign of one too. */
static bool shows_recursion(const struct record *record, size_t usual_peak) {
    const struct threshold *threshold = &record->threshold;
    bool has_high_peak = threshold->peak_stack_bytes != NONE &&
                         threshold->peak_stack_bytes > usual_peak + ERROR_PATH_BYTES;
    return threshold->cycle.count > 0 || threshold->still_growing || has_high_peak ||
           has_silent_limit(record);
}

static bool is_nested(const struct shape *shape) {
    return shape_part_label(shape, OPEN)[0] != '\0' && shape_part_label(shape, CLOSE)[0] != '\0';
}

static bool is_only_rejected(const struct program_query *asked, const struct record *record,
                             size_t usual_peak) {
    const struct threshold *threshold = &record->threshold;
    if (is_merely_rejected(record))
        return true;
    if (is_fault(record->status) || shows_recursion(record, usual_peak))
        return false;
    if (threshold->verdict == VERDICT_INCONCLUSIVE)
        return threshold->refuses_at < SMALLEST_LIMIT;
    /* With --refusal, a refusal is the message that the user has named as a depth limit's. */
    bool is_named_limit = asked->program.refusals.count > 0;
    return threshold->verdict == VERDICT_REFUSES && !is_named_limit &&
           !is_nested(asked->program.input);
}

static bool is_rejected_on_every_stack(const struct program_query *asked,
                                       const struct answer *answer, size_t usual_peak) {
    if (answer->problem)
        return false;
    for (size_t i = 0; i < answer->records.count; i++)
        if (!is_only_rejected(asked, &answer->records.items[i], usual_peak))
            return false;
    return true;
}

static bool has_unexplained_ending(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++) {
        const struct threshold *threshold = &answer->records.items[i].threshold;
        if (threshold->verdict != VERDICT_INCONCLUSIVE || threshold->stopped_by != STOP_NO_EVIDENCE)
            return false;
    }
    return answer->records.count > 0;
}

bool shows_only_rejection(const struct program_query *asked, const struct answer *answer,
                          size_t usual_peak) {
    if (is_rejected_on_every_stack(asked, answer, usual_peak))
        return true;
    if (asked->program.refusals.count == 0 || !has_unexplained_ending(answer))
        return false;

    /* With --refusal, any other error ends the search, and junk would be listed as inconclusive.
     * Only a search without that option can show what the larger n do. */
    struct program_query plain = *asked;
    plain.program.refusals = (struct names){0};
    struct answer plain_answer = answer_program_query(&plain.program, &plain.query);
    bool is_rejected = is_rejected_on_every_stack(&plain, &plain_answer, usual_peak);
    free(plain_answer.records.items);
    names_free(&plain_answer.unmet);
    return is_rejected;
}
