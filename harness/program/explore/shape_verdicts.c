/* Runs a full search for the threshold of each shape, and lists the overflows first. */
#include "program/explore/shape_verdicts.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "program/explore/even_and_odd.h"
#include "program/explore/program_oracle.h"
#include "program/explore/rejected_input.h"
#include "program/explore/without_spaces.h"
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
    /* An answer with no problem has a record for each stack, and the first is for the smallest. */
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

static bool has_shape(struct program_queries queries, const struct shape *shape) {
    for (size_t i = 0; i < queries.count; i++)
        if (shape_order(queries.items[i].program.input, shape) == 0)
            return true;
    return false;
}

static void judge_all(struct judging *judging) {
    if (judging->shapes.count == 0)
        return;
    say_what_is_left(0, judging->shapes.count);
    struct pool_work work = {
        .perform = judge_one, .context = judging, .tasks = judging->shapes.count};
    pool_run(work, judging->request->asked.query.limits);
    progress_say_left(NULL);
}

/* Lists the shape's even and odd halves in its place, if it needs that. Returns whether it did. */
static bool list_halves(const struct judging *judging, const struct judged_shape *whole,
                        struct exploration *result) {
    struct program_queries queries = split_into_even_and_odd(&whole->query, &whole->answer);
    struct judging halves = {.request = judging->request, .usual_peak = judging->usual_peak};
    for (size_t i = 0; i < queries.count; i++)
        if (!has_shape(result->queries, queries.items[i].program.input))
            APPEND(halves.shapes, (struct judged_shape){.query = queries.items[i]});
    judge_all(&halves);
    for (size_t i = 0; i < halves.shapes.count; i++) {
        const struct judged_shape *half = &halves.shapes.items[i];
        if (half->outcome == ONLY_REJECTED)
            APPEND(result->unlisted, half->query);
        else
            list_shape(half, result);
    }
    free(halves.shapes.items);
    free(queries.items);
    return queries.count > 0;
}

/* Lists the shape without its spaces in its place, if that helps. Returns whether it did. */
static bool list_without_spaces(const struct judging *judging, const struct judged_shape *original,
                                struct exploration *result) {
    struct program_query query = original->query;
    query.program.input = shape_without_spaces(query.program.input, &original->answer);
    if (!query.program.input)
        return false;
    struct judged_shape shorter = {.query = query};
    struct judging retry = {
        .request = judging->request, .usual_peak = judging->usual_peak, .shapes = {&shorter, 1}};
    judge_all(&retry);
    bool helps =
        shorter.outcome == OVERFLOWS || is_same_limit_and_safe(&shorter.answer, &original->answer);
    if (helps && !has_shape(result->queries, query.program.input))
        list_shape(&shorter, result);
    return helps;
}

/* This frees the list of shapes. */
static void judge_and_list(struct judging *judging, struct exploration *result) {
    judge_all(judging);
    for (size_t i = 0; i < judging->shapes.count; i++) {
        const struct judged_shape *shape = &judging->shapes.items[i];
        if (has_shape(result->queries, shape->query.program.input))
            continue;
        if (shape->outcome == ONLY_REJECTED || list_halves(judging, shape, result) ||
            list_without_spaces(judging, shape, result))
            APPEND(result->unlisted, shape->query);
        else
            list_shape(shape, result);
    }
    free(judging->shapes.items);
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

bool judge_shape_that_recurses(const struct exploration_request *request, struct program program,
                               struct exploration *result) {
    struct judging judging = {
        .request = request, .usual_peak = result->highest_sample_peak, .all_recurse = true};
    APPEND(judging.shapes, (struct judged_shape){.query = {program, request->asked.query}});
    judge_and_list(&judging, result);
    return has_shape(result->queries, program.input);
}
