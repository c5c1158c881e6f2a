#include "benchmark/worker/call.h"

#include "base/clock.h"
#include "base/hash.h"
#include "benchmark/worker/call_events.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stack_sampler.h"
#include "benchmark/worker/unmeasured_work.h"

#include <errno.h>

static const struct job *job;
static struct outcome *outcome;

uint64_t digest_of(const mpz_t value) {
    uint64_t digest = VALUE_DIGEST_START + (uint64_t)mpz_sgn(value);
    for (size_t i = 0; i < mpz_size(value); i++)
        digest = value_digest_with(digest, mpz_getlimbn(value, (mp_size_t)i));
    return digest;
}

/* Ends the run if the two differ. `source` names what gave the expected value. */
static void require_equal(const mpz_t value, const mpz_t expected, const char *source) {
    if (mpz_cmp(value, expected) == 0)
        return;
    char cause[160];
    bool are_short_enough_to_print = mpz_size(value) <= 1 && mpz_size(expected) <= 1;
    if (are_short_enough_to_print)
        gmp_snprintf(cause, sizeof cause, "got %Zd, but %s gives %Zd", value, source, expected);
    else
        snprintf(cause, sizeof cause, "the value differs from what %s gives", source);
    run_conclude(STATUS_WRONG_VALUE, cause);
}

/* Returns how much of the thread's stack is left for the case, after glibc has taken its part. */
static size_t usable_stack_bytes(void) {
    return thread_stack_entry() - STACK_FLOOR;
}

static void record_peak(struct stack_peak peak) {
    outcome->peak_stack = peak.bytes;
    outcome->went_past_paint = !peak.is_within_paint;
    outcome->headroom = usable_stack_bytes() - peak.bytes;
}

/* This runs on the case's thread, just before the call. */
static void start_measuring(void) {
    outcome->reserve = job->limits.stack_bytes - usable_stack_bytes();
    case_state.least_room = SIZE_MAX;
    case_state.was_denied_stack_room = false;
    /* The time limit starts again, so that painting the stack takes none of the case's time. */
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    /* stop_measuring turns this starting time into the call's duration. */
    outcome->seconds = cpu_seconds_of(0);
    other_stacks_watch();
    /* The sampler and the heap counter would add their own instructions to Callgrind's count. */
    if (job->kind == JOB_INSTRUCTIONS) {
        heap_warm_up();
        return;
    }
    stack_sampler_start();
    heap_watch(job->uses_flat_heap ? HEAP_FLAT : HEAP_COUNTED, job->limits.memory_bytes);
}

/* This runs on the case's thread, just after the call. */
static void stop_measuring(void) {
    struct heap_use heap_use = heap_stop_watching();
    if (job->kind != JOB_INSTRUCTIONS)
        stack_sampler_stop();
    other_stacks_stop_watching();
    outcome->seconds = cpu_seconds_of(0) - outcome->seconds;
    outcome->peak_heap = heap_use.peak_bytes;
    outcome->allocations = heap_use.allocations;
    record_peak(thread_stack_peak());
    /* A case that asks stack_has_room stops before its stack is full. Its headroom is how much
     * smaller the stack could be before one of the answers became no. */
    if (!case_state.stopped_at_limit && case_state.least_room < outcome->headroom)
        outcome->headroom = case_state.least_room;
    outcome->was_denied_stack_room = case_state.was_denied_stack_room;
}

/* A thread's destructors run on its stack after the call has returned, and they count as the
 * case's. What glibc itself needs to end a thread does not. */
static void record_peak_of_destructors(void) {
    enum { PLAIN_THREAD_EXIT_BYTES = 1024 };
    struct stack_peak peak = thread_stack_peak();
    if (peak.bytes > outcome->peak_stack && peak.bytes > PLAIN_THREAD_EXIT_BYTES)
        record_peak(peak);
}

static compute_fn *find_case(void) {
    bool wants_traced_copy = job->call_trace_lines > 0;
    const struct implementation *found = entries_strategy(job->strategy, wants_traced_copy);
    if (!found || !found->run) {
        errno = ENOENT;
        run_give_up("find the case in its worker");
    }
    return found->run;
}

static void initialise_result(mpz_t value) {
    /* The flat heap is for runs that must see small changes in the stack. Without room for a small
     * result, GMP's call to allocate it would go deeper than a shallow recursion, and hide it. */
    if (job->uses_flat_heap)
        mpz_init2(value, 2 * GMP_NUMB_BITS);
    else
        mpz_init(value);
}

/* Calls the case on a fresh input, on the stack that `call` describes. It initialises `value`,
 * which lasts until the run's process ends. */
static void call_case(mpz_t value, struct thread_call call) {
    call.callee = (callee_fn *)find_case();
    call.argument = value;
    call.n = job->n;
    prepare_on_thread(job);
    initialise_result(value);
    case_state.stopped_at_limit = false;
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    call_on_thread(job, call);
    bool has_peak_to_read = call.painted_bytes > 0; /* a peak shows only on a painted stack */
    if (has_peak_to_read)
        record_peak_of_destructors();

    /* A run ends with _exit, which would discard what the case has printed. */
    fflush(stdout);
    if (case_state.segment_overflowed)
        run_conclude(STATUS_OVERFLOW, "on a stack that it gave to call_on_stack");
    if (case_state.stopped_at_limit)
        run_conclude(STATUS_REFUSED, "");
    start_unmeasured_work(job, "while checking the value");
}

static void check_against_reference(const mpz_t value) {
    mpz_t expected;
    if (compute_reference(job, expected))
        require_equal(value, expected, "the reference");
    mpz_clear(expected);
}

static void print_value(const mpz_t value) {
    enum { DECIMAL = 10 };
    start_unmeasured_work(job, "while printing the value");
    FILE *output = job_output();
    if (mpz_out_str(output, DECIMAL, value) == 0 || fflush(output) != 0)
        run_give_up("hand over the value");
}

/* A second call, which is not measured, finds state that the first one has left behind. */
static void check_second_call(const mpz_t first_value) {
    mpz_t second_value;
    call_case(second_value, (struct thread_call){.stack_bytes = LARGE_STACK});
    require_equal(second_value, first_value, "the first of two calls");
}

void call_and_check(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    call_events_record(job, outcome);
    if (job->kind == JOB_INSTRUCTIONS)
        heap_use_one_arena();

    /* If the thread cannot even start, then none of its stack was left for the case. */
    outcome->reserve = job->limits.stack_bytes;
    mpz_t value;
    call_case(value, (struct thread_call){.stack_bytes = job->limits.stack_bytes,
                                          .painted_bytes = job->painted_bytes,
                                          .counted = job->kind == JOB_INSTRUCTIONS,
                                          .before = start_measuring,
                                          .after = stop_measuring});
    outcome->digest = digest_of(value);
    /* Checking would be slow under Callgrind, and an earlier job has checked this case. */
    if (job->kind == JOB_INSTRUCTIONS)
        return;
    check_against_reference(value);
    if (job->print_value)
        print_value(value);
    if (job->calls_twice)
        check_second_call(value);
}
