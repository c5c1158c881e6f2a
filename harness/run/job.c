/* What the child does: prepare, call on the mapped stack, then check off it. */
#include "run/job.h"

#include "base/catalog.h"
#include "base/clock.h"
#include "run/heap.h"
#include "run/isolate.h"
#include "run/rounds.h"

#include <math.h>

/* For what is not being measured: a recursive `prepare` must outlast the code that it feeds. */
enum { ROOMY_STACK_BYTES = 1 << 30 };

static size_t roomy_stack(const struct job *job) {
    return ROOMY_STACK_BYTES + job->limits.stack_bytes;
}

/* Starts work that is no part of a run. It has time of its own, and is named if it fails. */
static void turn_aside(const struct job *job, const char *activity) {
    child_allow(fmax(10, 10 * job->limits.seconds), activity);
}

static const struct function_spec *function_of(const struct job *job) {
    return catalog_function(catalog_by_id(job->case_ids[0])->function);
}

void job_prepare(const struct job *job, const struct function_spec *function) {
    turn_aside(job, "in the function's prepare");
    impl_state.input = function->prepare(job->n);
}

static void prepare(void *job, unsigned long unused) {
    (void)unused;
    job_prepare(job, function_of(job));
}

static void prepare_input(const struct job *job) {
    if (!function_of(job)->prepare)
        return;
    mapped_stack_create(roomy_stack(job));
    mapped_stack_call(prepare, (void *)job, 0);
}

/* Initialises `expected`, and sets it if the function has a reference. */
static bool compute_reference(const struct job *job, mpz_t expected) {
    mpz_init(expected);
    if (!function_of(job)->reference)
        return false;
    prepare_input(job);
    turn_aside(job, "in the function's reference");
    mapped_stack_create(roomy_stack(job));
    mapped_stack_call((callee_fn *)function_of(job)->reference, expected, job->n);
    return true;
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

static void call_once(const struct job *job, size_t stack_bytes, size_t painted_bytes, mpz_t value,
                      struct outcome *outcome) {
    prepare_input(job);
    mapped_stack_create(stack_bytes);
    mapped_stack_paint(painted_bytes);
    /* Room up front, or storing a small result would hide a shallow stack behind GMP's. */
    if (job->flat_allocator)
        mpz_init2(value, 2 * GMP_NUMB_BITS);
    else
        mpz_init(value);
    compute_fn *run = catalog_by_id(job->case_ids[0])->run;
    child_allow(job->limits.seconds, "");
    if (job->kind == JOB_CALL)
        heap_watch(job->flat_allocator ? HEAP_FLAT : HEAP_COUNTED, job->limits.memory_bytes);
    int64_t start = clock_ns();
    mapped_stack_measure((callee_fn *)run, value, job->n);
    outcome->seconds = seconds_since(start);
    struct heap_use use = heap_stop_watching();
    outcome->peak_heap = use.peak_bytes;
    outcome->allocations = use.allocations;
    fflush(stdout);
    if (impl_state.turned_back)
        child_conclude(RUN_STACK_LIMIT, "");
    turn_aside(job, "while checking the value");
}

static void call_and_check(const struct job *job, struct outcome *outcome) {
    trace.lines_left = job->trace_lines;
    trace.events = outcome->trace_events;
    impl_state.trace_sink = write_trace_event;

    mpz_t value, expected, again;
    call_once(job, job->limits.stack_bytes, job->painted_bytes, value, outcome);
    if (job->painted_bytes) {
        outcome->paint_too_thin = !mapped_stack_peak(&outcome->peak_stack);
        if (outcome->paint_too_thin)
            return;
        outcome->headroom = job->limits.stack_bytes - outcome->peak_stack;
        if (impl_state.least_room < outcome->headroom)
            outcome->headroom = impl_state.least_room;
    }
    outcome->digest = digest_of(value);
    if (compute_reference(job, expected))
        require_equal(value, expected, "the reference");
    mpz_clear(expected);
    if (job->print_value) {
        turn_aside(job, "while printing the value");
        if (!mpz_out_str(child_output(), 10, value) || fflush(child_output()) != 0)
            child_give_up("hand over the value");
    }
    if (job->twice) {
        call_once(job, roomy_stack(job), 0, again, &(struct outcome){0});
        require_equal(again, value, "the first of two calls");
    }
}

void job_perform(const struct job *job, struct outcome *outcome) {
    heap_on_exhaustion(on_exhaustion);
    if (job->kind != JOB_TIME) {
        call_and_check(job, outcome);
        return;
    }
    mpz_t expected;
    bool known = compute_reference(job, expected);
    mapped_stack_create(roomy_stack(job));
    rounds_time(job, function_of(job), known ? expected : NULL, outcome);
}
