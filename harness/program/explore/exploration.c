/* Checks the samples, searches them for shapes, and answers the user's query for each shape. */
#include "program/explore/exploration.h"

#include "base/memory.h"
#include "program/explore/program_oracle.h"

#include <stdlib.h>

/* The samples that the program accepts or overflows on. */
struct usable_samples {
    struct samples samples;
    struct record *crashes; /* parallel to the samples, and set only for those that overflow */
};

/* The search uses the first stack, which is the smallest. Whatever overflows a larger stack
 * overflows that one too, and sooner. */
static struct limits limits_for_search(const struct query *query) {
    struct limits limits = query->limits;
    limits.stack_bytes = query->stacks.items[0];
    if (limits.stack_bytes == UNLIMITED_STACK)
        limits.stack_bytes = USUAL_STACK_BYTES;
    return limits;
}

/* The caller frees both arrays. */
static struct usable_samples try_samples(struct program_oracle *oracle, struct samples given) {
    struct usable_samples usable = {.crashes = resize(NULL, given.count, sizeof *usable.crashes)};
    for (size_t i = 0; i < given.count && !oracle->problem; i++) {
        struct sample *sample = &given.items[i];
        const char *failure = try_sample(oracle, sample, &usable.crashes[usable.samples.count]);
        if (!failure)
            APPEND(usable.samples, *sample);
        else if (!oracle->problem)
            note("skipped %s: %s", sample->name, failure);
    }
    return usable;
}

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
    result->answers[result->queries.count] = *answer;
    APPEND(result->queries, *query);
}

static void judge_shapes(struct program_query asked, struct recursions recursions,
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

/* Whether a listed shape overflows the same stack as the sample did, by the same recursion. */
static bool is_explained(const struct sample *sample, const struct exploration *result) {
    if (!sample->has_shape)
        return false;
    for (size_t i = 0; i < result->queries.count; i++) {
        /* The first record is for the first stack, on which the sample was run. */
        const struct threshold *threshold = &result->answers[i].records.items[0].threshold;
        struct sites sites = sites_in(threshold->cycle);
        if (threshold->verdict == VERDICT_OVERFLOWS && sites_overlap(&sites, &sample->trial.cycle))
            return true;
    }
    return false;
}

/* A sample that overflows must show in the results, so it gets its own record unless a shape
 * stands for it. */
static void report_crashes(const struct usable_samples *usable, struct exploration *result) {
    for (size_t i = 0; i < usable->samples.count; i++) {
        const struct sample *sample = &usable->samples.items[i];
        if (sample->trial.ending != OVERFLOWED)
            continue;
        if (is_explained(sample, result)) {
            note("%s overflows by itself, and the shape behind it is listed", sample->name);
        } else {
            note("%s overflows by itself, and no shape that repeats it was found", sample->name);
            APPEND(result->crashes, usable->crashes[i]);
        }
    }
}

static struct exploration explore_samples(struct program_query asked, struct program_oracle *oracle,
                                          const struct usable_samples *usable) {
    if (oracle->problem)
        return (struct exploration){.problem = oracle->problem};
    if (usable->samples.count == 0) {
        const char *problem =
            permanent_text("no sample is left. Give inputs that %s accepts, or --exit CODE if that "
                           "is how it exits on good input",
                           case_text(asked.program.name));
        return (struct exploration){.problem = problem};
    }

    prepare_for_search(oracle, usable->samples);
    struct recursions recursions = find_shapes(&oracle->oracle, usable->samples);
    struct exploration result = {.problem = oracle->problem};
    if (!result.problem) {
        result.basis = (struct explored){.samples = usable->samples.count,
                                         .runs = oracle->oracle.runs,
                                         .untried = oracle->oracle.untried};
        result.notices_damage = !oracle->oracle.accepts_anything;
        judge_shapes(asked, recursions, &result);
        report_crashes(usable, &result);
    }
    free(recursions.items);
    return result;
}

struct exploration explore_program(struct program_query asked, struct samples samples,
                                   unsigned long most_runs) {
    struct program_oracle oracle;
    program_oracle_open(&oracle, &asked.program, limits_for_search(&asked.query), most_runs);
    struct usable_samples usable = try_samples(&oracle, samples);
    struct exploration result = explore_samples(asked, &oracle, &usable);
    free(usable.crashes);
    free(usable.samples.items);
    program_oracle_close(&oracle);
    return result;
}
