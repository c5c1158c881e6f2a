#include "benchmark/worker/rounds.h"

#include "benchmark/worker/core.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/unmeasured_work.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/stopwatch.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SAMPLE_NS = 25000, /* long against the clock's own cost, short against the scheduler's tick */
    WARM_BELOW_NS = 1000000, /* a longer call warms the caches for itself */
    ONCE_ABOVE_NS = 5000000, /* a longer call is timed once in a process */
    PAGE_FAULT_NS = 2000,
    LARGEST_BATCH = 2048,
    MOST_ROUNDS = 1001,
};

struct timed_case {
    compute_fn *run;
    mpz_t expected;
    bool knows_expected;
    int batch;
    struct time_sample usual;
};

static const struct job *job;
static struct outcome *outcome;
static struct timed_case *cases;
static bool has_prepare;

/* Each call has a result of its own, so that all can be checked once the clock has stopped. */
static struct time_sample sample(struct timed_case *timed, int batch) {
    static mpz_t values[LARGEST_BATCH];
    compute_fn *run = timed->run;
    unsigned long n = job->n;
    for (int i = 0; i < batch; i++)
        mpz_init(values[i]);
    prepare_here(job);
    run_allow(job->limits.seconds, "");

    struct stopwatch stopwatch = stopwatch_start();
    for (int i = 0; i < batch; i++)
        run(values[i], n);
    struct time_sample taken = stopwatch_read(&stopwatch);

    if (case_state.turned_back)
        run_conclude(STATUS_REFUSED, "");
    if (!timed->knows_expected)
        mpz_init_set(timed->expected, values[0]);
    timed->knows_expected = true;
    for (int i = 0; i < batch; i++) {
        if (mpz_cmp(values[i], timed->expected) != 0)
            run_conclude(STATUS_WRONG_VALUE, "the value changed on a later call");
        mpz_clear(values[i]);
    }
    taken.call_ns /= batch;
    return taken;
}

static struct timed_case *turn_to(size_t position) {
    outcome->timed_position = position;
    return &cases[position];
}

static bool is_slowed_by_page_faults(struct time_sample taken) {
    return PAGE_FAULT_NS * taken.page_faults > taken.call_ns / 100;
}

static void choose_batch(struct timed_case *timed) {
    struct time_sample *usual = &timed->usual;
    timed->batch = 1;
    *usual = sample(timed, 1);
    /* The first call counts only if touching new memory was next to no part of it. */
    if (usual->call_ns < ONCE_ABOVE_NS || is_slowed_by_page_faults(*usual))
        *usual = sample(timed, 1);
    /* A call may change its input, as a sort does, so each needs its own. */
    for (int attempt = 0; attempt < 2 && usual->call_ns < SAMPLE_NS && !has_prepare; attempt++) {
        timed->batch = (int)fmin(LARGEST_BATCH, ceil(SAMPLE_NS / usual->call_ns));
        usual->call_ns = fmin(usual->call_ns, sample(timed, timed->batch).call_ns);
    }
}

static struct time_sample next_sample(struct timed_case *timed) {
    if (timed->usual.call_ns >= ONCE_ABOVE_NS)
        return timed->usual;
    /* Otherwise a case pays for the caches that its neighbour emptied. */
    if (timed->usual.call_ns < WARM_BELOW_NS && !has_prepare)
        sample(timed, 1);
    struct time_sample taken = sample(timed, timed->batch);
    /* A neighbour may have given this case's heap back to the kernel. */
    return is_slowed_by_page_faults(taken) ? sample(timed, timed->batch) : taken;
}

/* Nothing frees the inputs that `prepare` keeps making. */
static bool has_memory_for_more(void) {
    struct rusage usage;
    return !has_prepare || (getrusage(RUSAGE_SELF, &usage) == 0 &&
                            (size_t)usage.ru_maxrss * 1024 < job->limits.memory_bytes / 8);
}

__attribute__((noinline)) static void run_rounds(void *output, unsigned long count) {
    core_move_to_quietest(job->quiet_probe_ns);
    struct time_sample *samples = calloc(count, sizeof *samples);
    double budget = 0;
    for (size_t i = 0; i < count; i++) {
        struct timed_case *timed = turn_to((i + job->layout) % count);
        choose_batch(timed);
        budget += timed->usual.call_ns < ONCE_ABOVE_NS ? job->seconds_per_case : 0;
    }
    int64_t start = clock_ns();
    for (size_t round = 0; round == 0 || (round < MOST_ROUNDS && seconds_since(start) < budget &&
                                          has_memory_for_more());
         round++) {
        for (size_t i = 0; i < count; i++) {
            size_t position = (i + round + job->layout) % count;
            samples[position] = next_sample(turn_to(position));
        }
        fwrite(samples, sizeof *samples, count, output);
    }
    free(samples);
}

/* The kernel places the code and the heap's pages afresh in each process, but never moves anything
 * within a page. Addresses that agree in their low bits compete for the same cache lines. */
static void run_rounds_shifted(void *output, unsigned long count) {
    char stack_gap[1 + job->layout * 400 % 4096];
    void *heap_gap = malloc(2048 + job->layout * 1136 % 4096);
    __asm__ volatile("" ::"r"(stack_gap), "r"(heap_gap) : "memory");
    run_rounds(output, count);
    __asm__ volatile("" ::"r"(stack_gap) : "memory");
    free(heap_gap);
}

/* Reads the strategies' names from the job's file, and empties it. */
static void find_cases(void) {
    FILE *names = fdopen(dup(WORKER_FILE), "r");
    char *name = NULL;
    size_t room = 0;
    cases = calloc(job->timed_count, sizeof *cases);
    for (size_t i = 0; i < job->timed_count; i++) {
        const struct implementation *item =
            names && getdelim(&name, &room, '\0', names) > 0 ? entries_strategy(name, false) : NULL;
        errno = ENOENT;
        if (!item)
            run_give_up("find a case in its worker");
        cases[i].run = item->run;
    }
    free(name);
    if (ftruncate(WORKER_FILE, 0) != 0 || lseek(WORKER_FILE, 0, SEEK_SET) != 0)
        run_give_up("empty a run's output");
}

void rounds_time(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    has_prepare = entries_function()->prepare;
    heap_use_one_arena();
    find_cases();
    mpz_t expected;
    bool has_reference = compute_reference(job, expected);
    case_state.turned_back = false;
    for (size_t i = 0; has_reference && i < job->timed_count; i++) {
        /* A read-only view: one copy serves every case. */
        *cases[i].expected = *expected;
        cases[i].knows_expected = true;
    }
    call_on_thread(job, (struct thread_call){.callee = run_rounds_shifted,
                                             .argument = job_output(),
                                             .n = job->timed_count});
    if (fflush(job_output()) != 0)
        run_give_up("hand over the samples");
}
