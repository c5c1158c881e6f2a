/* What the child does: prepare, call on the mapped stack, then check off it. */
#include "run/job.h"

#include "base/catalog.h"
#include "base/clock.h"
#include "run/heap.h"
#include "run/isolate.h"
#include "run/rounds.h"

#include <math.h>

/* For the harness's own frames, where the stack is not what is being measured. */
enum { SPARE_STACK_BYTES = 64 * 1024 };

/* Preparing, checking and printing are no part of a run, so they have time of their own. */
static double unmeasured_seconds(const struct job *job) {
    return fmax(10, 10 * job->limits.seconds);
}

static void on_exhaustion(void) {
    child_conclude(RUN_OUT_OF_MEMORY, "");
}

static struct { unsigned long lines_left, *events; } trace;

static void write_trace_event(enum trace_kind kind, const void *frame, const char *format,
                              va_list values) {
    trace.events[kind]++;
    if (!trace.lines_left)
        return;
    trace.lines_left--;
    FILE *output = child_output();
    fprintf(output, "%d %zu ", kind, (size_t)(mapped_stack_top() - (uintptr_t)frame));
    gmp_vfprintf(output, format, values);
    fputc('\0', output);
    fflush(output); /* the next call may overflow */
}

/* FNV, a limb at a time, with a shift so that high bits reach the low ones. */
static uint64_t digest_of(const mpz_t value) {
    uint64_t digest = UINT64_C(0xCBF29CE484222325) + (uint64_t)mpz_sgn(value);
    for (size_t i = 0; i < mpz_size(value); i++) {
        digest = digest * UINT64_C(0x100000001B3) ^ mpz_getlimbn(value, (mp_size_t)i);
        digest ^= digest >> 29;
    }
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
    child_conclude(RUN_WRONG_VALUE, cause);
}

static void call_once(const struct job *job, mpz_t value, struct outcome *outcome) {
    compute_fn *run = catalog_by_id(job->case_ids[0])->run;
    /* Room up front, or storing a small result would hide a shallow stack behind malloc's. */
    if (job->flat_allocator)
        mpz_init2(value, 2 * GMP_NUMB_BITS);
    else
        mpz_init(value);
    child_allow(job->limits.seconds, "");
    if (job->kind == JOB_CALL)
        heap_count(job->limits.memory_bytes, job->flat_allocator);
    int64_t start = clock_ns();
    mapped_stack_call((void (*)(void *, unsigned long))run, value, job->n);
    outcome->seconds = seconds_since(start);
    struct heap_use use = heap_stop_counting();
    outcome->peak_heap = use.peak_bytes;
    outcome->allocations = use.allocations;
    fflush(stdout);
    if (impl_state.turned_back)
        child_conclude(RUN_STACK_LIMIT, "");
}

static void call_and_check(const struct job *job, compute_fn *reference, struct outcome *outcome) {
    trace.lines_left = job->trace_lines;
    trace.events = outcome->trace_events;
    impl_state.trace_sink = write_trace_event;

    mpz_t value, expected, again;
    mapped_stack_paint(job->painted_bytes);
    call_once(job, value, outcome);
    child_allow(unmeasured_seconds(job), "while checking the value");
    if (job->painted_bytes) {
        outcome->paint_too_thin = !mapped_stack_peak(&outcome->peak_stack);
        outcome->headroom = job->limits.stack_bytes - outcome->peak_stack;
        if (impl_state.least_room < outcome->headroom)
            outcome->headroom = impl_state.least_room;
    }
    outcome->digest = digest_of(value);
    if (reference) {
        mpz_init(expected);
        reference(expected, job->n);
        require_equal(value, expected, "the reference");
        mpz_clear(expected);
    }
    if (job->print_value) {
        child_allow(unmeasured_seconds(job), "while printing the value");
        if (!mpz_out_str(child_output(), 10, value) || fflush(child_output()) != 0)
            child_give_up("hand over the value");
    }
    if (job->twice && !outcome->paint_too_thin) {
        /* The question is its value. On another heap, malloc may go a little deeper. */
        mapped_stack_create(job->limits.stack_bytes + SPARE_STACK_BYTES);
        call_once(job, again, &(struct outcome){0});
        require_equal(again, value, "the first of two calls");
    }
}

void job_perform(const struct job *job, struct outcome *outcome) {
    const struct function_spec *function =
        catalog_function(catalog_by_id(job->case_ids[0])->function);
    mapped_stack_create(job->limits.stack_bytes + (job->kind == JOB_TIME ? SPARE_STACK_BYTES : 0));
    heap_on_exhaustion(on_exhaustion);
    child_allow(unmeasured_seconds(job), "while preparing");
    if (function->prepare)
        impl_state.input = function->prepare(job->n);
    if (job->kind == JOB_TIME)
        rounds_time(job, function->reference, outcome);
    else
        call_and_check(job, function->reference, outcome);
}
