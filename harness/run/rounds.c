#include "run/rounds.h"

#include "base/catalog.h"
#include "base/clock.h"
#include "run/isolate.h"

#include <math.h>
#include <sys/resource.h>

enum {
    SAMPLE_NS = 50000, /* long against the clock's own cost, short against the scheduler's tick */
    WARM_BELOW_NS = 1000000, /* a longer call warms the caches for itself */
    LARGEST_BATCH = 2048,
};

struct timed_case {
    compute_fn *run;
    mpz_t expected;
    bool knows_expected;
    int batch;
    double call_ns;
};

static struct {
    const struct job *job;
    const struct function_spec *function;
    struct outcome *outcome;
    struct timed_case cases[MOST_TIMED_CASES];
} rounds;

/* Each call has a result of its own, so that all can be checked once the clock has stopped. */
static double sample(int position, int batch) {
    static mpz_t values[LARGEST_BATCH];
    struct timed_case *timed = &rounds.cases[position];
    compute_fn *run = timed->run;
    unsigned long n = rounds.job->n;
    for (int i = 0; i < batch; i++)
        mpz_init(values[i]);

    if (rounds.function->prepare) {
        job_prepare(rounds.job, rounds.function);
        child_allow(rounds.job->limits.seconds, "");
    }

    int64_t start = clock_ns();
    for (int i = 0; i < batch; i++)
        run(values[i], n);
    int64_t elapsed = clock_ns() - start;

    if (impl_state.turned_back)
        child_conclude(RUN_STACK_LIMIT, "");
    if (!timed->knows_expected)
        mpz_init_set(timed->expected, values[0]);
    timed->knows_expected = true;
    for (int i = 0; i < batch; i++) {
        if (mpz_cmp(values[i], timed->expected) != 0)
            child_conclude(RUN_WRONG_VALUE, "the value changed on a later call");
        mpz_clear(values[i]);
    }
    return fmax(1, (double)elapsed) / batch;
}

static struct timed_case *turn_to(int position) {
    rounds.outcome->running = position;
    child_allow(rounds.job->limits.seconds, "");
    return &rounds.cases[position];
}

static void choose_batch(int position) {
    struct timed_case *timed = turn_to(position);
    timed->batch = 1;
    timed->call_ns = sample(position, 1);
    /* A call may change its input, as a sort does, so each needs its own. */
    if (rounds.function->prepare)
        return;
    for (int attempt = 0; attempt < 3 && timed->call_ns < 10 * WARM_BELOW_NS; attempt++) {
        timed->call_ns = fmin(timed->call_ns, sample(position, timed->batch));
        timed->batch = (int)fmin(LARGEST_BATCH, ceil(SAMPLE_NS / timed->call_ns));
    }
}

/* Nothing frees the inputs that `prepare` keeps making. */
static bool has_memory_for_more(void) {
    struct rusage usage;
    return !rounds.function->prepare ||
           (getrusage(RUSAGE_SELF, &usage) == 0 &&
            (size_t)usage.ru_maxrss * 1024 < rounds.job->limits.memory_bytes / 8);
}

static void run_rounds(void *output, unsigned long count) {
    for (unsigned long i = 0; i < count; i++)
        choose_batch((int)i);
    int64_t start = clock_ns();
    double budget = rounds.job->seconds_per_case * (double)count;
    for (unsigned long round = 0;
         round < FEWEST_ROUNDS ||
         (round < MOST_ROUNDS && seconds_since(start) < budget && has_memory_for_more());
         round++) {
        double call_ns[MOST_TIMED_CASES];
        for (unsigned long i = 0; i < count; i++) {
            int position = (int)((i + round) % count);
            const struct timed_case *timed = turn_to(position);
            /* Otherwise a case pays for the caches that its neighbour emptied. */
            if (timed->call_ns < WARM_BELOW_NS && !rounds.function->prepare)
                sample(position, 1);
            call_ns[position] = sample(position, timed->batch);
        }
        fwrite(call_ns, sizeof *call_ns, count, output);
    }
}

void rounds_time(const struct job *job, const struct function_spec *function, mpz_srcptr expected,
                 struct outcome *outcome) {
    rounds.job = job;
    rounds.function = function;
    rounds.outcome = outcome;
    for (int i = 0; i < job->case_count; i++) {
        struct timed_case *timed = &rounds.cases[i];
        timed->run = catalog_by_id(job->case_ids[i])->run;
        timed->knows_expected = expected != NULL;
        /* A read-only view: one copy serves every case. */
        if (expected)
            *timed->expected = *expected;
    }
    mapped_stack_call(run_rounds, child_output(), (unsigned long)job->case_count);
    if (fflush(child_output()) != 0)
        child_give_up("hand over the samples");
}
