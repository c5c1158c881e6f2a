#include "program/explore/exploration.h"

#include "base/memory.h"
#include "program/explore/program_oracle.h"

#include <stdlib.h>

static bool has_overflow(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (answer->records.items[i].threshold.verdict == VERDICT_OVERFLOWS)
            return true;
    return false;
}

static bool is_only_rejected(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (!is_merely_rejected(&answer->records.items[i]))
            return false;
    return !answer->problem;
}

static void judge_shapes(struct program_query asked, struct recursions recursions,
                         struct exploration *result) {
    struct program_queries all = {0};
    for (size_t i = 0; i < recursions.count; i++) {
        asked.program.input = shape_of_nest(&recursions.items[i].split.shape);
        APPEND(all, asked);
    }
    struct answer *answers = answer_program_queries(all);
    result->answers = resize(NULL, all.count, sizeof *answers);
    for (int overflows = 1; overflows >= 0; overflows--)
        for (size_t i = 0; i < all.count; i++) {
            const struct answer *answer = &answers[i];
            if (has_overflow(answer) != overflows || is_only_rejected(answer))
                continue;
            result->problem = result->problem ?: answer->problem;
            result->answers[result->queries.count] = *answer;
            APPEND(result->queries, all.items[i]);
        }
    free(answers);
    free(all.items);
}

/* Whether a shape that is listed overflows the same stack, by the same recursion. */
static bool is_explained(const struct sample *sample, const struct exploration *result) {
    for (size_t i = 0; i < result->queries.count && sample->has_shape; i++) {
        const struct threshold *threshold = &result->answers[i].records.items->threshold;
        struct sites sites = sites_in(threshold->cycle);
        if (threshold->verdict == VERDICT_OVERFLOWS && sites_overlap(&sites, &sample->trial.cycle))
            return true;
    }
    return false;
}

struct exploration explore_program(struct program_query asked, struct samples given,
                                   unsigned long most_runs) {
    struct exploration result = {0};
    struct program_oracle oracle;
    /* What overflows a larger stack overflows this one, and sooner. */
    struct limits limits = asked.query.limits;
    limits.stack_bytes = asked.query.stacks.items[0] == UNLIMITED_STACK
                             ? USUAL_STACK_BYTES
                             : asked.query.stacks.items[0];
    program_oracle_open(&oracle, &asked.program, limits, most_runs);
    struct samples samples = {0};
    struct record *crashes = resize(NULL, given.count, sizeof *crashes);
    for (size_t i = 0; i < given.count && !oracle.problem; i++) {
        const char *why_not = try_sample(&oracle, &given.items[i], &crashes[samples.count]);
        if (!why_not)
            APPEND(samples, given.items[i]);
        else if (!oracle.problem)
            note("skipped %s: %s", given.items[i].name, why_not);
    }
    if (!oracle.problem && !samples.count)
        return (struct exploration){
            .problem = permanent_text(
                "no sample is left. Give inputs that %s accepts, or --exit CODE if that "
                "is how it exits on good input",
                case_text(asked.program.name))};
    struct recursions recursions = {0};
    if (!oracle.problem) {
        try_damage(&oracle, samples);
        recursions = explore(&oracle.oracle, samples);
    }
    if (oracle.problem)
        return (struct exploration){.problem = oracle.problem};
    result.basis = (struct explored){samples.count, oracle.oracle.runs, oracle.oracle.untried};
    result.notices_damage = !oracle.oracle.accepts_anything;
    judge_shapes(asked, recursions, &result);
    for (size_t i = 0; i < samples.count; i++) {
        if (samples.items[i].trial.ending != OVERFLOWED)
            continue;
        bool has_shape = is_explained(&samples.items[i], &result);
        note("%s overflows by itself, and %s", samples.items[i].name,
             has_shape ? "the shape behind it is listed" : "no shape that repeats it was found");
        if (!has_shape)
            APPEND(result.crashes, crashes[i]);
    }
    free(crashes);
    free(samples.items);
    free(recursions.items);
    return result;
}
