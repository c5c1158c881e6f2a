/* Opens a case as a subject and hands it to depth/answer.c, for one query or for many at once. */
#include "benchmark/case_query.h"

#include "base/memory.h"
#include "base/thread_pool.h"
#include "benchmark/case_subject.h"

struct answer answer_case_query(const struct catalog *catalog, const struct built_case *item,
                                const struct query *query) {
    struct subject *subject = &case_open(catalog, item)->subject;
    struct answer answer = answer_query(subject, query);
    subject->close(subject);
    return answer;
}

/* What the threads share. Each answer goes to the same position as its query. */
struct batch {
    struct case_queries queries;
    struct answer *answers;
};

static void answer_one(void *context, size_t position) {
    struct batch *batch = context;
    const struct case_query *asked = &batch->queries.items[position];
    batch->answers[position] = answer_case_query(asked->catalog, asked->item, &asked->query);
}

struct answer *answer_case_queries(struct case_queries queries) {
    struct answer *answers = resize(NULL, queries.count, sizeof *answers);
    if (queries.count == 0)
        return answers;

    struct batch batch = {.queries = queries, .answers = answers};
    struct pool_work work = {.perform = answer_one, .context = &batch, .tasks = queries.count};
    /* The pool uses the limits to judge how many threads fit in memory. */
    pool_run(work, queries.items[0].query.limits);
    return answers;
}
