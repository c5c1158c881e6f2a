#include "benchmark/worker/stateful.h"

#include "benchmark/worker/run.h"
#include "benchmark/worker/statics.h"
#include "benchmark/worker/unmeasured_work.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/stopwatch.h"

#include <math.h>

enum {
    /* Generous prices for what any first call pays: empty caches, and memory not touched before. */
    COLD_START_NS = 50000,
    PAGE_FAULT_NS = 10000,
    COLD_FACTOR = 4,
    CLOCK_NOISE_NS = 8,
    /* A call is thought dearer only after many repeats. A slow one is cleared after the first. */
    MOST_REPEATS = 16,
    SHORTEST_LOOK_NS = 200000,
};

/* A first call with warm caches that takes this many times as long as a later one is dearer. */
static const double DEARER = 1.2;

static struct time_sample time_call(const struct job *job, compute_fn *run) {
    mpz_t value;
    mpz_init(value);
    struct stopwatch stopwatch = stopwatch_start();
    run(value, job->n);
    struct time_sample sample = stopwatch_read(&stopwatch);
    mpz_clear(value);
    return sample;
}

static void get_ready(const struct job *job) {
    prepare_here(job);
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
}

/* With its static data put back, a call is a first call again, and this time the caches are warm.
 */
static bool is_dearer_when_undone(const struct job *job, compute_fn *run,
                                  const struct statics *statics) {
    double first = INFINITY, later = INFINITY;
    int64_t start = clock_ns();
    bool is_dearer = true;
    for (int i = 0; i < MOST_REPEATS && (is_dearer || clock_ns() - start < SHORTEST_LOOK_NS); i++) {
        get_ready(job);
        statics_undo_changes(statics);
        first = fmin(first, time_call(job, run).call_ns);
        get_ready(job);
        later = fmin(later, time_call(job, run).call_ns);
        is_dearer = first > DEARER * later + CLOCK_NOISE_NS;
    }
    return is_dearer;
}

struct comparison {
    const struct job *job;
    struct outcome *outcome;
};

static void compare(void *argument, unsigned long unused) {
    (void)unused;
    const struct job *job = ((struct comparison *)argument)->job;
    struct outcome *outcome = ((struct comparison *)argument)->outcome;
    compute_fn *run = entries_strategy(job->strategy, false)->run;
    heap_warm_up();
    get_ready(job);
    struct statics *statics = statics_copy();
    struct time_sample first = time_call(job, run);
    double cold = COLD_START_NS + PAGE_FAULT_NS * first.page_faults;
    bool changed_statics = statics_find_changes(statics);
    /* State that is kept elsewhere, such as on the heap, shows only if it saves a great deal. */
    if (first.call_ns > cold) {
        get_ready(job);
        outcome->stateful = first.call_ns - cold > COLD_FACTOR * time_call(job, run).call_ns;
    }
    if (changed_statics && !outcome->stateful) {
        outcome->stateful = true;
        outcome->stateful = is_dearer_when_undone(job, run, statics);
    }
}

void stateful_check(const struct job *job, struct outcome *outcome) {
    if (entries_strategy(job->strategy, false)->keeps_memory)
        return;
    heap_use_one_arena();
    call_on_thread(job, (struct thread_call){.callee = compare,
                                             .argument = &(struct comparison){job, outcome}});
}
