#include "benchmark/agreement.h"

#include "base/memory.h"

#include <pthread.h>
#include <search.h>

/* Another strategy only gives its value, so a small --stack should not silence it. */
enum { ASKED_STACK_BYTES = 64 << 20 };

struct answer {
    const struct built_case *item;
    unsigned long n; /* NONE for the entry that holds `times_out_at` */
    bool finished;
    uint64_t digest;
    unsigned long times_out_at;
};

/* Every case of a function asks for the same values, from any thread of the pool. */
static void *answers;
static pthread_mutex_t answers_lock = PTHREAD_MUTEX_INITIALIZER;

static int by_case_and_n(const void *left, const void *right) {
    const struct answer *a = left, *b = right;
    if (a->item != b->item)
        return (uintptr_t)a->item > (uintptr_t)b->item ? 1 : -1;
    return (a->n > b->n) - (a->n < b->n);
}

static bool recall(struct answer *answer) {
    pthread_mutex_lock(&answers_lock);
    struct answer **found = tfind(answer, &answers, by_case_and_n);
    if (found)
        *answer = **found;
    pthread_mutex_unlock(&answers_lock);
    return found;
}

static void remember(struct answer answer) {
    pthread_mutex_lock(&answers_lock);
    struct answer **kept = tsearch(permanent_copy(&answer, sizeof answer), &answers, by_case_and_n);
    if (kept)
        **kept = answer;
    pthread_mutex_unlock(&answers_lock);
}

static struct answer ask(const struct built_case *item, struct worker *worker,
                         const struct job *asked) {
    struct answer answer = {.item = item, .n = asked->n};
    struct answer slowness = {.item = item, .n = NONE, .times_out_at = NONE};
    recall(&slowness);
    if (recall(&answer) || asked->n >= slowness.times_out_at)
        return answer;
    struct job job = {.kind = JOB_CALL, .n = asked->n, .limits = asked->limits};
    snprintf(job.strategy, sizeof job.strategy, "%s", item->name.strategy);
    job.limits.stack_bytes = ASKED_STACK_BYTES;
    struct outcome outcome = worker_do(worker, &job, (struct bytes){0});
    answer.finished = outcome.status == STATUS_OK;
    answer.digest = outcome.digest;
    remember(answer);
    slowness.times_out_at = asked->n;
    if (outcome.status == STATUS_TIMEOUT)
        remember(slowness);
    return answer;
}

void agreement_check(const struct catalog *catalog, const struct built_case *item,
                     struct worker *worker, const struct job *job, struct outcome *outcome) {
    struct cases others = cases_where(catalog->cases, item->name.function, NULL, item->name.build);
    long lead = 1;
    const char *dissenter = NULL;
    /* It stops once the rest could not overturn the lead. */
    for (size_t i = 0; i < others.count && lead <= (long)(others.count - i); i++) {
        const struct built_case *other = others.items[i];
        if (other == item || other->unavailable || job->n > largest_feasible_n(other))
            continue;
        struct answer answer = ask(other, worker, job);
        if (!answer.finished)
            continue;
        lead += answer.digest == outcome->digest ? 1 : -1;
        if (answer.digest != outcome->digest)
            dissenter = other->name.strategy;
    }
    cases_free(&others);
    if (lead <= 0) {
        outcome->status = STATUS_WRONG_VALUE;
        snprintf(outcome->cause, sizeof outcome->cause, "disagrees with %s", dissenter);
    }
}
