/* Holds a vote among a function's strategies on its value at one n. Every case of the function
 * needs the same votes, so each vote is computed once and remembered. */
#include "benchmark/agreement.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdio.h>

/* A voter's stack is not being measured, so a small --stack should not keep it from finishing. */
enum { VOTER_STACK_BYTES = 64 << 20 };

/* What one case computed at one n. A case that did not finish has no say. */
struct vote {
    unsigned long n;
    bool finished;
    uint64_t digest; /* a hash of the value */
};

/* A case, with all the votes that it has given. */
struct voter {
    const struct built_case *item;
    unsigned long times_out_at; /* an n at which it ran out of time, or NONE */
    struct {
        struct vote *items;
        size_t count;
    } votes;
};

/* The threads of the pool share this list, which is never freed. */
static struct {
    struct voter *items;
    size_t count;
} voters;
static pthread_mutex_t voters_lock = PTHREAD_MUTEX_INITIALIZER;

/* Adds the case to the list if it is new. The result is valid only while the lock is held. */
static struct voter *voter_for(const struct built_case *item) {
    for (size_t i = 0; i < voters.count; i++)
        if (voters.items[i].item == item)
            return &voters.items[i];
    APPEND(voters, (struct voter){.item = item, .times_out_at = NONE});
    return &voters.items[voters.count - 1];
}

/* Sets `vote` and returns true if the vote is known without running the case. A case that ran out
 * of time at some n is taken not to finish at any larger one. */
static bool recall_vote(const struct built_case *item, unsigned long n, struct vote *vote) {
    pthread_mutex_lock(&voters_lock);
    const struct voter *voter = voter_for(item);
    *vote = (struct vote){.n = n, .finished = false};
    bool is_known = n >= voter->times_out_at;
    for (size_t i = 0; i < voter->votes.count; i++) {
        if (voter->votes.items[i].n == n) {
            *vote = voter->votes.items[i];
            is_known = true;
        }
    }
    pthread_mutex_unlock(&voters_lock);
    return is_known;
}

static void remember_vote(const struct built_case *item, struct vote vote, enum status status) {
    pthread_mutex_lock(&voters_lock);
    struct voter *voter = voter_for(item);
    APPEND(voter->votes, vote);
    if (status == STATUS_TIMEOUT)
        voter->times_out_at = vote.n;
    pthread_mutex_unlock(&voters_lock);
}

/* The vote of `item` at the n of the job that is being checked. */
static struct vote vote_of(const struct built_case *item, struct worker *worker,
                           const struct job *checked_job) {
    struct vote vote;
    if (recall_vote(item, checked_job->n, &vote))
        return vote;

    struct job job = {.kind = JOB_CALL, .n = checked_job->n, .limits = checked_job->limits};
    snprintf(job.strategy, sizeof job.strategy, "%s", item->name.strategy);
    job.limits.stack_bytes = VOTER_STACK_BYTES;
    struct outcome outcome = worker_do(worker, &job, NO_JOB_INPUT);
    vote.finished = outcome.status == STATUS_OK;
    vote.digest = outcome.digest;
    remember_vote(item, vote, outcome.status);
    return vote;
}

void agreement_check(const struct catalog *catalog, const struct built_case *item,
                     struct worker *worker, const struct job *job, struct outcome *outcome) {
    struct cases peers = cases_where(catalog->cases, item->name.function, NULL, item->name.build);
    size_t votes_for = 1; /* the case agrees with itself */
    size_t votes_against = 0;
    const char *dissenter = NULL;
    for (size_t i = 0; i < peers.count; i++) {
        /* Each vote costs a run, so the voting stops once the rest could not change the result. */
        size_t votes_left = peers.count - i;
        if (votes_for > votes_against + votes_left)
            break;

        const struct built_case *peer = peers.items[i];
        if (peer == item || peer->unavailable || job->n > largest_feasible_n(peer))
            continue;
        struct vote vote = vote_of(peer, worker, job);
        if (!vote.finished)
            continue;
        if (vote.digest == outcome->digest) {
            votes_for++;
        } else {
            votes_against++;
            dissenter = peer->name.strategy;
        }
    }
    cases_free(&peers);

    /* There is always one vote for, so a loss means that some strategy has dissented. */
    if (votes_for <= votes_against) {
        outcome->status = STATUS_WRONG_VALUE;
        snprintf(outcome->cause, sizeof outcome->cause, "disagrees with %s", dissenter);
    }
}
