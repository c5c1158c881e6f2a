#include "benchmark/worker/unmeasured_work.h"

#include "benchmark/worker/case_state.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/flat_heap.h"
#include "benchmark/worker/run.h"

/* A recursive `prepare` must outlast the code that it feeds. */
enum { ROOMY_STACK_BYTES = 1 << 30 };

void start_unmeasured_work(const struct job *job, const char *activity) {
    run_start_time_limit(job->limits.seconds > 1 ? 10 * job->limits.seconds : 10, activity);
}

void call_on_thread(const struct job *job, struct thread_call call) {
    if (!call.stack_bytes)
        call.stack_bytes = ROOMY_STACK_BYTES + job->limits.stack_bytes;
    run_limit_data(call.stack_bytes +
                   job->limits.memory_bytes * (job->uses_flat_heap ? 1 + FLAT_HEAP_WASTE : 1) +
                   (job->uses_flat_heap ? FLAT_HEAP_STEP : 0));
    call.starts_no_thread = job->starts_no_thread;
    case_state.stack_floor = STACK_FLOOR;
    if (!thread_stack_call(&call))
        run_conclude(STATUS_OVERFLOW, "its thread-local data alone fills the stack");
}

void prepare_here(const struct job *job) {
    if (!entries_function()->prepare)
        return;
    start_unmeasured_work(job, "in the function's prepare");
    case_state.input = entries_function()->prepare(job->n);
}

static void prepare(void *job, unsigned long unused) {
    (void)unused;
    prepare_here(job);
}

void prepare_on_thread(const struct job *job) {
    if (entries_function()->prepare)
        call_on_thread(job, (struct thread_call){.callee = prepare, .argument = (void *)job});
}

bool compute_reference(const struct job *job, mpz_t expected) {
    mpz_init(expected);
    compute_fn *reference = entries_function()->reference;
    if (!reference)
        return false;
    prepare_on_thread(job);
    start_unmeasured_work(job, "in the function's reference");
    call_on_thread(job, (struct thread_call){
                            .callee = (callee_fn *)reference, .argument = expected, .n = job->n});
    return true;
}

FILE *job_output(void) {
    static FILE *stream;
    if (!stream && !(stream = fdopen(WORKER_FILE, "w")))
        run_give_up("open a run's output");
    return stream;
}
