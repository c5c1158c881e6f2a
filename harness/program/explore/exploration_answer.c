/* Joins the answers for the shapes with what the exploration showed as a whole. */
#include "program/explore/exploration_answer.h"

#include "base/memory.h"

struct names unmet_by_exploration(const struct exploration *result, const struct query *query) {
    struct names unmet = {0};
    bool must_be_safe = query->expects_safe || query->max_stack != 0;
    if (!must_be_safe)
        return unmet;
    for (size_t i = 0; i < result->crashes.count; i++) {
        const char *sample = shape_sample(result->crashes.items[i].name.shape);
        APPEND(unmet, permanent_text("expected a safe verdict, and %s overflows", sample));
    }
    if (result->basis.untried > 0)
        APPEND(unmet, "expected a safe verdict, and some constructs were not tried");
    bool found_nothing = result->queries.count == 0 && result->crashes.count == 0;
    if (found_nothing && !result->notices_damage)
        APPEND(unmet, "expected a safe verdict, and no shape was found in a program that accepts "
                      "anything. Have it exit with an error on bad input");
    MAKE_PERMANENT(unmet);
    return unmet;
}

struct answer exploration_answer(const struct exploration *result, const struct query *query) {
    struct answer answer = joined_answers(result->answers, result->queries.count);
    APPEND_ALL(answer.records, result->crashes);
    struct names unmet = unmet_by_exploration(result, query);
    APPEND_ALL(answer.unmet, unmet);
    return answer;
}
