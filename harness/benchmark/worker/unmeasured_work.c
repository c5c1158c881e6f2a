#include "benchmark/worker/unmeasured_work.h"

#include "benchmark/worker/case_state.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/flat_heap.h"
#include "benchmark/worker/run.h"

#include <math.h>

enum {
    /* A `prepare` or a reference may recurse too, and must not overflow before the case does. */
    EXTRA_STACK_BYTES = 1 << 30,
    /* Unmeasured work gets this many times the job's time limit, and at least the shortest. */
    TIME_LIMIT_FACTOR = 10,
    SHORTEST_TIME_LIMIT_SECONDS = 10,
};

void start_unmeasured_work(const struct job *job, const char *activity) {
    double seconds = fmax(TIME_LIMIT_FACTOR * job->limits.seconds, SHORTEST_TIME_LIMIT_SECONDS);
    run_start_time_limit(seconds, activity);
}

/* Returns how much the heap may have to map in order to hold the job's memory limit. */
static size_t mapped_heap_bytes(const struct job *job) {
    size_t bytes = job->limits.memory_bytes;
    if (!job->uses_flat_heap)
        return bytes;
    size_t wasted_bytes = bytes * FLAT_HEAP_WASTE_PER_BYTE;
    return bytes + wasted_bytes + FLAT_HEAP_STEP_BYTES;
}

void call_on_thread(const struct job *job, struct thread_call call) {
    if (call.stack_bytes == LARGE_STACK)
        call.stack_bytes = job->limits.stack_bytes + EXTRA_STACK_BYTES;
    call.starts_no_thread = job->starts_no_thread;
    run_limit_data(call.stack_bytes + mapped_heap_bytes(job));
    /* A thread's stack ends at this fixed address, whatever its size. The case needs to know that
     * end if it calls stack_has_room. */
    case_state.stack_floor = STACK_FLOOR;
    if (!thread_stack_call(&call))
        run_conclude(STATUS_OVERFLOW, "its thread-local data alone fills the stack");
}

void prepare_here(const struct job *job) {
    const struct function_spec *function = entries_function();
    if (!function->prepare)
        return;
    start_unmeasured_work(job, "in the function's prepare");
    case_state.input = function->prepare(job->n);
}

static void prepare_as_callee(void *job, unsigned long unused) {
    (void)unused;
    prepare_here(job);
}

void prepare_on_thread(const struct job *job) {
    if (!entries_function()->prepare)
        return;
    call_on_thread(job, (struct thread_call){.callee = prepare_as_callee,
                                             .argument = (void *)job,
                                             .stack_bytes = LARGE_STACK});
}

bool compute_reference(const struct job *job, mpz_t expected) {
    mpz_init(expected);
    compute_fn *reference = entries_function()->reference;
    if (!reference)
        return false;
    /* The case may have changed its input, so the reference gets a fresh one. */
    prepare_on_thread(job);
    start_unmeasured_work(job, "in the function's reference");
    call_on_thread(job, (struct thread_call){.callee = (callee_fn *)reference,
                                             .argument = expected,
                                             .n = job->n,
                                             .stack_bytes = LARGE_STACK});
    return true;
}

FILE *job_output(void) {
    static FILE *stream;
    if (!stream)
        stream = fdopen(WORKER_FILE, "w");
    if (!stream)
        run_give_up("open a run's output");
    return stream;
}
