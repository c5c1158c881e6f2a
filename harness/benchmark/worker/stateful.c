#include "benchmark/worker/stateful.h"

#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/statics.h"
#include "benchmark/worker/stopwatch.h"
#include "benchmark/worker/unmeasured_work.h"

#include <math.h>

struct state_check {
    const struct job *job;
    struct outcome *outcome;
    compute_fn *run;
};

static void prepare_for_call(const struct state_check *check) {
    prepare_here(check->job);
    run_start_time_limit(check->job->limits.seconds, IN_THE_CASE);
}

static struct time_sample time_call(const struct state_check *check) {
    mpz_t value;
    mpz_init(value);
    struct stopwatch stopwatch = stopwatch_start();
    check->run(value, check->job->n);
    struct time_sample sample = stopwatch_read(&stopwatch);
    mpz_clear(value);
    return sample;
}

/* This finds state wherever it is kept, even on the heap. But any first call is slow, because of
 * empty caches and new memory, so the state shows only if it saves a great deal of time. */
static bool is_second_call_far_faster(const struct state_check *check, struct time_sample first) {
    /* These prices are generous, so that a strategy without state is not accused. */
    enum { EMPTY_CACHES_NS = 50000, PAGE_FAULT_NS = 10000, FAR_FASTER_RATIO = 4 };
    double unexplained_ns = first.call_ns - EMPTY_CACHES_NS - PAGE_FAULT_NS * first.page_faults;
    if (unexplained_ns <= 0)
        return false;
    prepare_for_call(check);
    struct time_sample second = time_call(check);
    return unexplained_ns > FAR_FASTER_RATIO * second.call_ns;
}

static bool is_clearly_slower(double first_ns, double later_ns) {
    const double slower_ratio = 1.2;
    const double clock_noise_ns = 8;
    return first_ns > slower_ratio * later_ns + clock_noise_ns;
}

/* This finds even a small saving, if the state is in static data. With that data put back, a call
 * is a first call again, and this time the caches are warm.
 *
 * Noise only ever adds time, so it compares the fastest call of each kind. It answers yes only
 * after all the repeats. It may answer no sooner, which spares the repeats of a slow call. */
static bool is_slower_with_statics_undone(const struct state_check *check,
                                          const struct statics *statics) {
    enum { MOST_REPEATS = 16, SHORTEST_CHECK_NS = 200000 };
    double first_ns = INFINITY;
    double later_ns = INFINITY;
    int64_t start = clock_ns();
    for (int repeat = 0; repeat < MOST_REPEATS; repeat++) {
        prepare_for_call(check);
        statics_undo_changes(statics);
        first_ns = fmin(first_ns, time_call(check).call_ns);
        prepare_for_call(check);
        later_ns = fmin(later_ns, time_call(check).call_ns);

        bool has_run_long_enough = clock_ns() - start >= SHORTEST_CHECK_NS;
        if (has_run_long_enough && !is_clearly_slower(first_ns, later_ns))
            return false;
    }
    return is_clearly_slower(first_ns, later_ns);
}

static void look_for_state(void *argument, unsigned long unused) {
    (void)unused;
    const struct state_check *check = argument;
    heap_warm_up();
    prepare_for_call(check);
    struct statics *statics = statics_copy();
    struct time_sample first = time_call(check);
    bool changed_statics = statics_find_changes(statics);

    if (is_second_call_far_faster(check, first)) {
        check->outcome->stateful = true;
    } else if (changed_statics) {
        /* If undoing its changes crashes the strategy, then it depends on them. So the answer is
         * yes until the comparison has returned. */
        check->outcome->stateful = true;
        check->outcome->stateful = is_slower_with_statics_undone(check, statics);
    }
}

void stateful_check(const struct job *job, struct outcome *outcome) {
    const struct implementation *strategy = entries_strategy(job->strategy, UNTRACED);
    /* Such a strategy declares that it keeps only memory between calls, and no answers. */
    if (strategy->keeps_memory)
        return;
    heap_use_one_arena();
    struct state_check check = {.job = job, .outcome = outcome, .run = strategy->run};
    call_on_thread(job, (struct thread_call){.callee = look_for_state,
                                             .argument = &check,
                                             .stack_bytes = LARGE_STACK});
}
