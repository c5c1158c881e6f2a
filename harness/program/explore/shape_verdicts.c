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

/* The first two are listed, in this order. */
enum outcome { OVERFLOWS, DOES_NOT_OVERFLOW, ONLY_REJECTED };

struct judged_shape {
    struct program_query query;
    struct answer answer;
    enum outcome outcome;
};

struct judging {
    const struct exploration_request *request;
    size_t usual_peak;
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
    else if (shows_only_rejection(&shape->query, &shape->answer, judging->usual_peak))
        shape->outcome = ONLY_REJECTED;
    else
        shape->outcome = DOES_NOT_OVERFLOW;

    if (overflow && judging->request->on_overflow) {
        struct sites cycle = sites_in(overflow->threshold.cycle);
        judging->request->on_overflow(&shape->query, &cycle);
    }
    say_what_is_left(atomic_fetch_add(&judging->finished, 1) + 1, judging->shapes.count);
}

static void list_shapes(const struct judging *judging, enum outcome outcome,
                        struct exploration *result) {
    for (size_t i = 0; i < judging->shapes.count; i++) {
        const struct judged_shape *shape = &judging->shapes.items[i];
        if (shape->outcome != outcome)
            continue;
        if (!result->problem)
            result->problem = shape->answer.problem;
        result->answers[result->queries.count] = shape->answer;
        APPEND(result->queries, shape->query);
    }
}

void judge_shapes(const struct exploration_request *request, struct recursions recursions,
                  struct exploration *result) {
    struct judging judging = {.request = request, .usual_peak = result->highest_sample_peak};
    for (size_t i = 0; i < recursions.count; i++) {
        struct judged_shape shape = {.query = request->asked};
        shape.query.program =
            program_given(request->asked.program, recursions.items[i].candidate.input);
        APPEND(judging.shapes, shape);
    }
    say_what_is_left(0, judging.shapes.count);
    struct pool_work work = {
        .perform = judge_one, .context = &judging, .tasks = judging.shapes.count};
    pool_run(work, request->asked.query.limits);
    progress_say_left(NULL);

    result->answers = resize(NULL, judging.shapes.count, sizeof *result->answers);
    list_shapes(&judging, OVERFLOWS, result);
    list_shapes(&judging, DOES_NOT_OVERFLOW, result);
    for (size_t i = 0; i < judging.shapes.count; i++)
        if (judging.shapes.items[i].outcome == ONLY_REJECTED)
            APPEND(result->unlisted, judging.shapes.items[i].query);
    free(judging.shapes.items);
}
