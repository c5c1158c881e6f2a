/* Runs a full search for the threshold of each shape, and lists the overflows first. */
#include "program/explore/shape_verdicts.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "program/explore/program_oracle.h"
#include "program/explore/rejected_input.h"
#include "results/final_verdicts.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The first two are listed. */
enum outcome { OVERFLOWS, DOES_NOT_OVERFLOW, ONLY_REJECTED };

struct judged_shape {
    struct program_query query;
    struct answer answer;
    enum outcome outcome;
};

struct judging {
    const struct exploration_request *request;
    size_t usual_peak;
    bool all_recurse; /* every shape is known to recurse */
    struct {
        struct judged_shape *items;
        size_t count;
    } shapes;
    _Atomic size_t finished;
};

/* Returns NULL if the shape overflows no stack. */
static const struct record *first_overflow(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (answer->records.items[i].threshold.verdict == VERDICT_OVERFLOWS)
            return &answer->records.items[i];
    return NULL;
}

static bool needs_no_row(const struct judging *judging, const struct judged_shape *shape) {
    const struct answer *answer = &shape->answer;
    bool has_safe_verdict = !answer->problem && is_safe(answer->records.items[0].threshold.verdict);
    if (judging->all_recurse && has_safe_verdict)
        return false;
    return shows_only_rejection(&shape->query, answer, judging->usual_peak);
}

static void say_what_is_left(size_t finished, size_t count) {
    progress_say_left(
        permanent_text("%zu of %zu shapes still need a verdict", count - finished, count));
}

static void judge_one(void *context, size_t position) {
    struct judging *judging = context;
    struct judged_shape *shape = &judging->shapes.items[position];
    shape->answer = answer_program_query(&shape->query.program, &shape->query.query);
    finalise_verdicts(shape->answer.records);

    const struct record *overflow = first_overflow(&shape->answer);
    if (overflow)
        shape->outcome = OVERFLOWS;
    else if (needs_no_row(judging, shape))
        shape->outcome = ONLY_REJECTED;
    else
        shape->outcome = DOES_NOT_OVERFLOW;

    if (overflow && judging->request->on_overflow) {
        struct sites cycle = sites_in(overflow->threshold.cycle);
        judging->request->on_overflow(&shape->query, &cycle);
    }
    say_what_is_left(atomic_fetch_add(&judging->finished, 1) + 1, judging->shapes.count);
}

/* The result's overflows stay ahead of its other shapes. */
static void list_shape(const struct judged_shape *shape, struct exploration *result) {
    if (!result->problem)
        result->problem = shape->answer.problem;
    size_t place = result->queries.count;
    APPEND(result->queries, shape->query);
    result->answers = resize(result->answers, result->queries.count, sizeof *result->answers);
    while (shape->outcome == OVERFLOWS && place > 0 &&
           !first_overflow(&result->answers[place - 1])) {
        result->queries.items[place] = result->queries.items[place - 1];
        result->answers[place] = result->answers[place - 1];
        place--;
    }
    result->queries.items[place] = shape->query;
    result->answers[place] = shape->answer;
}

/* This frees the list of shapes. */
static void judge_and_list(struct judging *judging, struct exploration *result) {
    if (judging->shapes.count == 0)
        return;
    say_what_is_left(0, judging->shapes.count);
    struct pool_work work = {
        .perform = judge_one, .context = judging, .tasks = judging->shapes.count};
    pool_run(work, judging->request->asked.query.limits);
    progress_say_left(NULL);

    for (size_t i = 0; i < judging->shapes.count; i++) {
        const struct judged_shape *shape = &judging->shapes.items[i];
        if (shape->outcome == ONLY_REJECTED)
            APPEND(result->unlisted, shape->query);
        else
            list_shape(shape, result);
    }
    free(judging->shapes.items);
}

static bool has_shape(struct program_queries queries, const struct shape *shape) {
    for (size_t i = 0; i < queries.count; i++)
        if (shape_order(queries.items[i].program.input, shape) == 0)
            return true;
    return false;
}

void judge_shapes(const struct exploration_request *request, struct recursions recursions,
                  struct exploration *result) {
    struct judging judging = {.request = request, .usual_peak = result->highest_sample_peak};
    for (size_t i = 0; i < recursions.count; i++) {
        struct input input = recursions.items[i].candidate.input;
        if (has_shape(result->queries, input.shape) || has_shape(result->unlisted, input.shape))
            continue;
        struct judged_shape shape = {.query = request->asked};
        shape.query.program = program_given(request->asked.program, input);
        APPEND(judging.shapes, shape);
    }
    judge_and_list(&judging, result);
}

void judge_shapes_that_recurse(const struct exploration_request *request,
                               struct program_queries queries, struct exploration *result) {
    struct judging judging = {
        .request = request, .usual_peak = result->highest_sample_peak, .all_recurse = true};
    for (size_t i = 0; i < queries.count; i++)
        APPEND(judging.shapes, (struct judged_shape){.query = queries.items[i]});
    judge_and_list(&judging, result);
}
