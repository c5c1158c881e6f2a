/* Opens a program as a subject, and hands it to the searches that both tools share. */
#include "program/program_query.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "program/program_subject.h"

struct answer answer_program_query(const struct program *program, const struct query *query) {
    struct subject *subject = NULL;
    const char *problem = program_open(program, query->limits, &subject);
    if (problem)
        return (struct answer){.problem = problem, .overflow.n = NONE};

    struct answer answer = answer_query(subject, query);
    subject->close(subject);
    return answer;
}

struct batch {
    struct program_queries queries;
    struct answer *answers;
};

static void answer_one(void *context, size_t position) {
    struct batch *batch = context;
    const struct program_query *asked = &batch->queries.items[position];
    batch->answers[position] = answer_program_query(&asked->program, &asked->query);
}

/* The pool needs limits only to judge how many runs fit in memory. There must be a query. */
static struct limits limits_with_most_memory(struct program_queries queries) {
    struct limits largest = queries.items[0].query.limits;
    for (size_t i = 1; i < queries.count; i++) {
        struct limits limits = queries.items[i].query.limits;
        if (most_resident_bytes(limits) > most_resident_bytes(largest))
            largest = limits;
    }
    return largest;
}

struct answer *answer_program_queries(struct program_queries queries) {
    struct batch batch = {.queries = queries,
                          .answers = resize(NULL, queries.count, sizeof *batch.answers)};
    struct pool_work work = {.perform = answer_one, .context = &batch, .tasks = queries.count};
    if (queries.count > 0)
        pool_run(work, limits_with_most_memory(queries));
    return batch.answers;
}
