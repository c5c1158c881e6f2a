#include "program/explore/accounting.h"

#include "base/memory.h"
#include "program/count/bounded.h"
#include "program/count/recursion_count.h"
#include "program/explore/program_oracle.h"
#include "program/explore/samples_to_count.h"
#include "program/explore/shape_verdicts.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* A counted run takes as long as a hundred others or more, so --runs allows one sample that
     * adds no construct, and one dropped shape, for each this many runs. */
    RUNS_PER_OPTIONAL_COUNT = 500,
    MOST_THOROUGH_SEARCHES = 3,
};

struct accounting {
    const struct exploration_request *request;
    struct shape_search *search;
    struct exploration *result;
    struct recursion_count count;
    struct counted_shapes counted; /* the exploration's own shapes that have had their turn */
};

static size_t optional_counts(const struct exploration_request *request) {
    return MAX(request->options.most_runs / RUNS_PER_OPTIONAL_COUNT, 1);
}

static struct recursion_count count_chosen(const struct exploration_request *request,
                                           struct samples chosen) {
    struct count_request counting = {.limits = request->asked.query.limits,
                                     .bounded = request->options.bounded};
    /* These runs give no verdicts, so they need not have a small stack. */
    counting.limits.stack_bytes = USUAL_STACK_BYTES;
    for (size_t i = 0; i < chosen.count; i++) {
        const struct sample *sample = &chosen.items[i];
        struct literal_nest text = nest_of_text(sample->text);
        struct input input = {.shape = shape_of_nest(&text), .sample = sample};
        APPEND(counting.samples,
               (struct counted_sample){sample->name, program_given(request->asked.program, input)});
    }
    struct recursion_count count = count_samples(&counting);
    free(counting.samples.items);
    return count;
}

static bool was_counted(const struct accounting *accounting, const struct program *program) {
    for (size_t i = 0; i < accounting->counted.count; i++) {
        const struct program *counted = &accounting->counted.items[i].program;
        if (same_text(counted->name.function, program->name.function) &&
            shape_order(counted->input, program->input) == 0)
            return true;
    }
    return false;
}

/* Returns the shapes that were added to `counted` from this position on. */
static struct counted_shapes counted_since(const struct accounting *accounting, size_t first) {
    if (first == accounting->counted.count)
        return (struct counted_shapes){0};
    return (struct counted_shapes){.items = accounting->counted.items + first,
                                   .count = accounting->counted.count - first};
}

/* ---- Shapes that have a verdict */

/* A program may check its limit before it recurses, so a shape is counted below that limit. */
static struct counted_shape shape_with_verdict(struct program program,
                                               const struct threshold *threshold) {
    bool has_limit = threshold->refuses_at != NONE;
    return (struct counted_shape){.program = program,
                                  .largest_n = has_limit ? threshold->completes_at : NONE};
}

static void account_for_listed(struct accounting *accounting) {
    const struct exploration *result = accounting->result;
    size_t first = accounting->counted.count;
    for (size_t i = 0; i < result->queries.count; i++) {
        struct program program = result->queries.items[i].program;
        if (!was_counted(accounting, &program))
            APPEND(accounting->counted,
                   shape_with_verdict(program, &result->answers[i].records.items[0].threshold));
    }
    account_for_shapes(&accounting->count, counted_since(accounting, first), BY_CALL_SITE);
}

/* ---- Saved checks */

/* The stored verdict may be old, or for a larger stack. So the check is run again, on the
 * exploration's stacks and with its expectation. Only the meaning of n is the check's own. */
static void run_saved_check(const struct exploration_request *request,
                            const struct program_query *saved, struct names deepened,
                            struct count_result *remarks) {
    struct query query = request->asked.query;
    query.up_to = saved->query.up_to;
    query.at_least = NONE;
    query.may_be_rejected = saved->query.may_be_rejected;
    struct answer answer = answer_program_query(&saved->program, &query);
    APPEND_ALL(remarks->unmet, answer.unmet);

    const char *outcome = "it could not be run";
    if (answer.problem) {
        APPEND(remarks->unmet, answer.problem);
    } else {
        const struct threshold *threshold = &answer.records.items[0].threshold;
        outcome =
            permanent_text("its verdict is `%s`, tried up to n = %s",
                           verdict_names[threshold->verdict], count_text(threshold->tried_to));
    }
    struct case_name name = saved->program.name;
    name.shape = saved->program.input;
    APPEND(remarks->sentences,
           permanent_text("The saved check of %s deepens %s, and %s.", case_and_shape_text(name),
                          names_joined(deepened, ", "), outcome));
    free(answer.records.items);
    free(answer.unmet.items);
}

static void account_for_saved(struct accounting *accounting) {
    const struct exploration_request *request = accounting->request;
    struct program_queries queries = {0};
    struct counted_shapes shapes = {0};
    for (size_t i = 0; i < request->saved_checks.count; i++) {
        const struct stored_check *saved = &request->saved_checks.items[i];
        if (was_counted(accounting, &saved->query.program))
            continue;
        APPEND(queries, saved->query);
        APPEND(shapes, shape_with_verdict(saved->query.program, &saved->answer));
    }
    account_for_shapes(&accounting->count, shapes, BY_FUNCTION);
    for (size_t i = 0; i < shapes.count; i++)
        if (shapes.items[i].deepened.count > 0)
            run_saved_check(request, &queries.items[i], shapes.items[i].deepened,
                            &accounting->result->count);
    free(shapes.items);
    free(queries.items);
}

/* ---- Shapes that the search dropped
 *
 * The search knows a shape by the recursion that takes the most stack. A shape that it dropped may
 * also deepen a smaller one, such as that which frees the parsed tree. */

static void offer_dropped(struct accounting *accounting, struct program program) {
    if (!was_counted(accounting, &program))
        APPEND(accounting->counted, (struct counted_shape){.program = program, .largest_n = NONE});
}

static bool give_verdict(void *context, const struct program *program) {
    struct accounting *accounting = context;
    return judge_shape_that_recurses(accounting->request, *program, accounting->result);
}

static void account_for_dropped(struct accounting *accounting) {
    const struct exploration_request *request = accounting->request;
    size_t first = accounting->counted.count;
    for (size_t i = 0; i < accounting->result->unlisted.count; i++)
        offer_dropped(accounting, accounting->result->unlisted.items[i].program);
    struct inputs tried = shapes_tried(accounting->search);
    size_t end = accounting->counted.count + optional_counts(request);
    for (size_t i = 0; i < tried.count && accounting->counted.count < end; i++)
        if (shows_untested_recursion(&accounting->count, tried.items[i].sample->name))
            offer_dropped(accounting, program_given(request->asked.program, tried.items[i]));
    free(tried.items);

    struct counted_shapes shapes = counted_since(accounting, first);
    shapes.give_verdict = give_verdict;
    shapes.context = accounting;
    account_for_shapes(&accounting->count, shapes, BY_FUNCTION);
}

/* ---- Searching again */

static void search_again(struct accounting *accounting, struct samples samples) {
    size_t searches = 0;
    for (size_t i = 0; i < samples.count && searches < MOST_THOROUGH_SEARCHES; i++) {
        if (!shows_untested_recursion(&accounting->count, samples.items[i].name))
            continue;
        searches++;
        search_sample_thoroughly(accounting->search, &samples.items[i]);
        struct recursions recursions = distinct_recursions(accounting->search);
        judge_shapes(accounting->request, recursions, accounting->result);
        free(recursions.items);
        if (accounting->result->problem)
            return;
        account_for_listed(accounting);
    }
}

/* ---- The whole step */

static void account_for_all(struct accounting *accounting, struct samples samples) {
    account_for_listed(accounting);
    account_for_saved(accounting);
    account_for_dropped(accounting);
    /* A dropped shape may have had others listed in its place. */
    account_for_listed(accounting);
    if (!accounting->result->problem)
        search_again(accounting, samples);
}

void account_for_recursions(const struct exploration_request *request, struct samples samples,
                            struct shape_search *search, struct exploration *result) {
    if (bounds_everything(request->options.bounded)) {
        APPEND(result->count.gaps,
               "Recursion was not counted, so this result covers only the shapes listed.");
        return;
    }
    /* Any sample may be the only one that shows a recursion, so a safe verdict needs them all. */
    size_t most_others =
        must_be_safe(&request->asked.query) ? samples.count : optional_counts(request);
    struct chosen_samples chosen = choose_samples_to_count(samples, most_others);
    if (chosen.left_out > 0)
        APPEND(
            result->count.gaps,
            permanent_text("Recursion was not counted in %s with no new construct: --expect safe "
                           "counts every sample.",
                           counted_noun(chosen.left_out, "sample")));
    if (chosen.samples.count == 0)
        return;

    struct accounting accounting = {.request = request,
                                    .search = search,
                                    .result = result,
                                    .count = count_chosen(request, chosen.samples)};
    free(chosen.samples.items);
    account_for_all(&accounting, samples);
    add_result_of_count(&accounting.count, &request->asked, &result->count);
    recursion_count_free(&accounting.count);
    free(accounting.counted.items);
}
