/* Runs a full search for the threshold of each shape, and lists the overflows first. */
#include "program/explore/shape_verdicts.h"

#include "base/memory.h"
#include "results/final_verdicts.h"

#include <stdlib.h>

static bool has_overflow(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (answer->records.items[i].threshold.verdict == VERDICT_OVERFLOWS)
            return true;
    return false;
}

/* A shape that the program merely rejects as invalid says nothing about its stack. */
static bool is_worth_listing(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (!is_merely_rejected(&answer->records.items[i]))
            return true;
    return answer->problem != NULL;
}

static void list_shape(struct exploration *result, const struct program_query *query,
                       const struct answer *answer) {
    if (!result->problem)
        result->problem = answer->problem;
    finalise_verdicts(answer->records);
    result->answers[result->queries.count] = *answer;
    APPEND(result->queries, *query);
}

void judge_shapes(struct program_query asked, struct recursions recursions,
                  struct exploration *result) {
    struct program_queries queries = {0};
    for (size_t i = 0; i < recursions.count; i++) {
        asked.program.input = shape_of_nest(&recursions.items[i].split.shape);
        APPEND(queries, asked);
    }
    struct answer *answers = answer_program_queries(queries);

    result->answers = resize(NULL, queries.count, sizeof *answers);
    for (size_t i = 0; i < queries.count; i++)
        if (has_overflow(&answers[i]) && is_worth_listing(&answers[i]))
            list_shape(result, &queries.items[i], &answers[i]);
    for (size_t i = 0; i < queries.count; i++)
        if (!has_overflow(&answers[i]) && is_worth_listing(&answers[i]))
            list_shape(result, &queries.items[i], &answers[i]);
    free(answers);
    free(queries.items);
}
