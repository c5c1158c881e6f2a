#include "benchmark/worker/rounds.h"

#include "benchmark/worker/batch_sizes.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/core.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stopwatch.h"
#include "benchmark/worker/unmeasured_work.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* A call that takes this long warms the caches for itself. */
    SELF_WARMING_CALL_NS = 1000000,
    /* A call that takes this long is timed only once in a process. */
    SLOW_CALL_NS = 5000000,
    MOST_ROUNDS = 1001,
};

struct timed_strategy {
    compute_fn *run;
    mpz_t expected;
    bool knows_expected;
    struct time_sample single_call; /* taken before the rounds start */
};

static const struct job *job;
static struct outcome *outcome;
static bool has_prepare;

/* Each has an item for every strategy of the job, and lasts until the run's process ends. */
static struct timed_strategy *strategies;
static struct batch *batches;

/* Ends the run unless every value is right. It clears the values. */
static void check_values(struct timed_strategy *strategy, mpz_t *values, int count) {
    if (case_state.stopped_at_limit)
        run_conclude(STATUS_REFUSED, "");
    if (!strategy->knows_expected) {
        mpz_init_set(strategy->expected, values[0]);
        strategy->knows_expected = true;
    }
    for (int i = 0; i < count; i++) {
        if (mpz_cmp(values[i], strategy->expected) != 0)
            run_conclude(STATUS_WRONG_VALUE, "the value changed on a later call");
        mpz_clear(values[i]);
    }
}

/* Times a batch of calls. The sample has the time per call, and the page faults of all the calls.
 * Each call has a result of its own, so that all can be checked after the clock has stopped. */
static struct time_sample take_sample(size_t position, int calls) {
    static mpz_t values[LARGEST_BATCH];
    outcome->timed_position = position;
    compute_fn *run = strategies[position].run;
    unsigned long n = job->n;
    for (int i = 0; i < calls; i++)
        mpz_init(values[i]);
    prepare_here(job);
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);

    struct stopwatch stopwatch = stopwatch_start();
    for (int i = 0; i < calls; i++)
        run(values[i], n);
    struct time_sample sample = stopwatch_read(&stopwatch);

    check_values(&strategies[position], values, calls);
    sample.call_ns /= calls;
    return sample;
}

static double time_trial_batch(size_t position, int calls) {
    return take_sample(position, calls).call_ns;
}

/* Returns whether page faults may account for more than a hundredth of a call's time. */
static bool is_slowed_by_page_faults(struct time_sample sample) {
    const double page_fault_ns = 2000;
    const double tolerated_share = 0.01;
    return sample.page_faults * page_fault_ns > tolerated_share * sample.call_ns;
}

/* A first call also pays for empty caches and new memory, so the second call is used instead. The
 * exception is a call that is slow to repeat, and in which those costs were negligible. */
static struct time_sample time_single_call(size_t position) {
    struct time_sample first = take_sample(position, 1);
    if (first.call_ns >= SLOW_CALL_NS && !is_slowed_by_page_faults(first))
        return first;
    return take_sample(position, 1);
}

static bool is_timed_only_once(size_t position) {
    return strategies[position].single_call.call_ns >= SLOW_CALL_NS;
}

/* Each round, and each process, starts with another strategy, so that none is always first. */
static size_t position_in_round(size_t round, size_t turn) {
    return (job->layout + round + turn) % job->timed_count;
}

static void choose_batches(void) {
    for (size_t turn = 0; turn < job->timed_count; turn++) {
        size_t position = position_in_round(0, turn);
        struct time_sample single_call = time_single_call(position);
        strategies[position].single_call = single_call;
        batches[position] = (struct batch){.calls = 1, .call_ns = single_call.call_ns};
    }
    /* A call may change its input, as a sort does, so with a `prepare` each batch is one call. */
    if (!has_prepare)
        choose_batch_sizes(batches, job->timed_count, position_in_round(0, 0), time_trial_batch);
}

static struct time_sample sample_for_round(size_t position) {
    if (is_timed_only_once(position))
        return strategies[position].single_call;
    struct batch batch = batches[position];
    /* Without this untimed call, a strategy would pay for the caches that the last one emptied. */
    if (batch.call_ns < SELF_WARMING_CALL_NS && !has_prepare)
        take_sample(position, 1);
    struct time_sample sample = take_sample(position, batch.calls);
    /* The last strategy may have given the heap that this one needs back to the kernel. */
    if (is_slowed_by_page_faults(sample))
        sample = take_sample(position, batch.calls);
    return sample;
}

static double seconds_for_rounds(void) {
    double seconds = 0;
    for (size_t position = 0; position < job->timed_count; position++)
        if (!is_timed_only_once(position))
            seconds += job->seconds_per_case;
    return seconds;
}

/* Nothing frees the inputs that `prepare` makes, so the rounds stop well short of the limit. */
static bool has_memory_for_another_round(void) {
    enum { BYTES_PER_KIB = 1024, LIMIT_DIVISOR = 8 };
    if (!has_prepare)
        return true;
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0)
        return false;
    size_t resident_bytes = (size_t)usage.ru_maxrss * BYTES_PER_KIB;
    size_t allowed_bytes = job->limits.memory_bytes / LIMIT_DIVISOR;
    return resident_bytes < allowed_bytes;
}

/* It is never inlined, so that its frame lies below the gap that its caller makes. */
__attribute__((noinline)) static void run_rounds(FILE *output) {
    core_move_to_quietest(job->quiet_probe_ns);
    struct time_sample *row = calloc(job->timed_count, sizeof *row);
    choose_batches();

    double allowed_seconds = seconds_for_rounds();
    int64_t start = clock_ns();
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        for (size_t turn = 0; turn < job->timed_count; turn++) {
            size_t position = position_in_round(round, turn);
            row[position] = sample_for_round(position);
        }
        fwrite(row, sizeof *row, job->timed_count, output);
        if (seconds_since(start) >= allowed_seconds || !has_memory_for_another_round())
            break;
    }
    free(row);
}

/* Makes the compiler keep a block of memory that nothing uses. */
static inline void keep_allocated(void *block) {
    __asm__ volatile("" ::"r"(block) : "memory");
}

/* Addresses that agree in their low bits compete for the same cache lines. The kernel puts the
 * code and the heap on other pages in each process, but it never moves anything within a page. So
 * each layout shifts the stack and the heap by a different part of a page. */
static void run_rounds_in_layout(void *output, unsigned long unused) {
    enum {
        PAGE_BYTES = 4096,
        /* Odd multiples of the alignment of 16, so that 256 layouts in a row all differ. */
        STACK_STEP_BYTES = 25 * 16,
        HEAP_STEP_BYTES = 71 * 16,
        /* Too large for malloc to serve from its lists of small free blocks. */
        SMALLEST_HEAP_GAP_BYTES = 2048,
    };
    (void)unused;
    size_t stack_shift = job->layout * STACK_STEP_BYTES % PAGE_BYTES;
    size_t heap_shift = job->layout * HEAP_STEP_BYTES % PAGE_BYTES;
    char stack_gap[1 + stack_shift]; /* an array may not be empty */
    void *heap_gap = malloc(SMALLEST_HEAP_GAP_BYTES + heap_shift);
    keep_allocated(stack_gap);
    keep_allocated(heap_gap);
    run_rounds(output);
    keep_allocated(stack_gap);
    free(heap_gap);
}

/* Reads the strategies' names from the job's file, and empties the file for their samples. */
static void find_strategies(void) {
    /* The stream lasts until the run's process ends. */
    FILE *names = fdopen(dup(WORKER_FILE), "r");
    if (!names)
        run_give_up("read the names of the cases");
    char *name = NULL;
    size_t name_capacity = 0;
    for (size_t i = 0; i < job->timed_count; i++) {
        const struct implementation *found = NULL;
        if (getdelim(&name, &name_capacity, '\0', names) > 0)
            found = entries_strategy(name, UNTRACED);
        if (!found) {
            errno = ENOENT;
            run_give_up("find a case in its worker");
        }
        strategies[i].run = found->run;
    }
    free(name);
    if (ftruncate(WORKER_FILE, 0) != 0 || lseek(WORKER_FILE, 0, SEEK_SET) != 0)
        run_give_up("empty a run's output");
}

/* If the function has a reference, every strategy must give its value. They only read that value,
 * so they share one copy of its limbs, which lasts until the run's process ends. */
static void expect_reference_value(void) {
    mpz_t expected;
    if (!compute_reference(job, expected))
        return;
    for (size_t i = 0; i < job->timed_count; i++) {
        *strategies[i].expected = *expected;
        strategies[i].knows_expected = true;
    }
}

void rounds_time(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    has_prepare = entries_function()->prepare != NULL;
    heap_use_one_arena();
    strategies = calloc(job->timed_count, sizeof *strategies);
    batches = calloc(job->timed_count, sizeof *batches);
    find_strategies();
    expect_reference_value();
    /* The reference may have stopped at a depth limit of its own, and no strategy is to blame. */
    case_state.stopped_at_limit = false;

    FILE *output = job_output();
    call_on_thread(job, (struct thread_call){.callee = run_rounds_in_layout, .argument = output});
    if (fflush(output) != 0)
        run_give_up("hand over the samples");
}
