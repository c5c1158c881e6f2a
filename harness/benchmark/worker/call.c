#include "benchmark/worker/call.h"

#include "base/clock.h"
#include "base/hash.h"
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
static unsigned long trace_lines_left;

static void write_trace_event(enum trace_kind kind, const void *frame, int line, const char *format,
                              va_list values) {
    static const enum call_event events[] = {
        [TRACED_CALL] = EVENT_CALL, [TRACED_RETURN] = EVENT_RETURN,
        [TRACED_STEP] = EVENT_STEP, [TRACED_PUSH] = EVENT_PUSH,
        [TRACED_POP] = EVENT_POP,   [TRACED_REPLACE] = EVENT_REPLACE};
    outcome->call_events[events[kind]]++;
    if (!trace_lines_left)
        return;
    trace_lines_left--;
    FILE *output = job_output();
    uintptr_t top = case_state.segments ? case_state.segment_top : thread_stack_entry();
    fprintf(output, "%d %d %zu %d ", events[kind], line, (size_t)(top - (uintptr_t)frame),
            case_state.segments > 0);
    gmp_vfprintf(output, format, values);
    fputc('\0', output);
    fflush(output); /* the next call may overflow */
}

uint64_t digest_of(const mpz_t value) {
    uint64_t digest = VALUE_DIGEST_START + (uint64_t)mpz_sgn(value);
    for (size_t i = 0; i < mpz_size(value); i++)
        digest = value_digest_with(digest, mpz_getlimbn(value, (mp_size_t)i));
    return digest;
}

static void require_equal(const mpz_t value, const mpz_t expected, const char *whose) {
    if (mpz_cmp(value, expected) == 0)
        return;
    char cause[160];
    if (mpz_size(value) <= 1 && mpz_size(expected) <= 1)
        gmp_snprintf(cause, sizeof cause, "got %Zd, but %s gives %Zd", value, whose, expected);
    else
        snprintf(cause, sizeof cause, "the value differs from what %s gives", whose);
    run_conclude(STATUS_WRONG_VALUE, cause);
}

static void start_measuring(void) {
    outcome->reserve = job->limits.stack_bytes - (thread_stack_entry() - STACK_FLOOR);
    case_state.least_room = SIZE_MAX;
    case_state.turned_back = case_state.was_denied_stack_room = false;
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    outcome->seconds = cpu_seconds_of(0);
    other_stacks_watch();
    if (job->kind == JOB_COUNT) {
        heap_warm_up();
        return;
    }
    stack_sampler_start(&case_state.segments);
    heap_watch(job->uses_flat_heap ? HEAP_FLAT : HEAP_COUNTED, job->limits.memory_bytes);
}

static void stop_measuring(void) {
    struct heap_use use = heap_stop_watching();
    if (job->kind != JOB_COUNT)
        stack_sampler_stop();
    other_stacks_stop_watching();
    outcome->seconds = cpu_seconds_of(0) - outcome->seconds;
    outcome->peak_heap = use.peak_bytes;
    outcome->allocations = use.allocations;
    outcome->paint_too_thin = !thread_stack_peak(&outcome->peak_stack);
    outcome->headroom = thread_stack_entry() - STACK_FLOOR - outcome->peak_stack;
    if (case_state.least_room < outcome->headroom && !case_state.turned_back)
        outcome->headroom = case_state.least_room;
    outcome->was_denied_stack_room = case_state.was_denied_stack_room;
}

/* A thread's destructors run on its stack after the call has returned. */
static void add_thread_exit(void) {
    enum { PLAIN_EXIT_BYTES = 1024 };
    size_t peak;
    bool within_paint = thread_stack_peak(&peak);
    if (peak <= outcome->peak_stack || peak <= PLAIN_EXIT_BYTES)
        return;
    outcome->paint_too_thin = !within_paint;
    outcome->peak_stack = peak;
    outcome->headroom = thread_stack_entry() - STACK_FLOOR - peak;
}

static void call_case(mpz_t value, struct thread_call call) {
    const struct implementation *item = entries_strategy(job->strategy, job->call_trace_lines > 0);
    if (!item || !item->run) {
        errno = ENOENT;
        run_give_up("find the case in its worker");
    }
    prepare_on_thread(job);
    /* Room up front, or storing a small result would hide a shallow stack behind GMP's. */
    if (job->uses_flat_heap)
        mpz_init2(value, 2 * GMP_NUMB_BITS);
    else
        mpz_init(value);
    call.callee = (callee_fn *)item->run;
    call.argument = value;
    call.n = job->n;
    case_state.turned_back = false;
    run_start_time_limit(job->limits.seconds, IN_THE_CASE);
    call_on_thread(job, call);
    if (call.after && job->painted_bytes)
        add_thread_exit();
    fflush(stdout);
    if (case_state.segment_overflowed)
        run_conclude(STATUS_OVERFLOW, "on a stack that it gave to call_on_stack");
    if (case_state.turned_back)
        run_conclude(STATUS_REFUSED, "");
    start_unmeasured_work(job, "while checking the value");
}

void call_and_check(const struct job *given_job, struct outcome *given_outcome) {
    job = given_job;
    outcome = given_outcome;
    trace_lines_left = job->call_trace_lines;
    case_state.trace_sink = write_trace_event;
    if (job->kind == JOB_COUNT)
        heap_use_one_arena();

    /* Until a thread has started, there is no room at all. */
    outcome->reserve = job->limits.stack_bytes;
    mpz_t value, expected, again;
    call_case(value, (struct thread_call){.stack_bytes = job->limits.stack_bytes,
                                          .painted_bytes = job->painted_bytes,
                                          .counted = job->kind == JOB_COUNT,
                                          .before = start_measuring,
                                          .after = stop_measuring});
    outcome->digest = digest_of(value);
    /* The case has been checked without Callgrind, under which that would be slow. */
    if (job->kind == JOB_COUNT)
        return;
    if (compute_reference(job, expected))
        require_equal(value, expected, "the reference");
    mpz_clear(expected);
    if (job->print_value) {
        start_unmeasured_work(job, "while printing the value");
        if (!mpz_out_str(job_output(), 10, value) || fflush(job_output()) != 0)
            run_give_up("hand over the value");
    }
    if (job->calls_twice) {
        call_case(again, (struct thread_call){0});
        require_equal(again, value, "the first of two calls");
    }
}
