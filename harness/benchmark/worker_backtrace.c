/* Runs a worker as if it were a user's program, so that the tracer can unwind its stack. */
#include "benchmark/worker_backtrace.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/demangle.h"
#include "program/tracer/tracer.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

/* What the tracer's process hands back, in shared memory. */
struct traced_run {
    struct tracer_report report;
    struct backtrace backtrace;
};

/* Runs in the tracer's process. `request` is a struct launch, and `answer` a struct traced_run. */
static void trace_worker(const void *request, void *answer) {
    struct traced_run *run = answer;
    struct launch launch = *(const struct launch *)request;
    launch.backtrace = &run->backtrace;
    run_under_tracer(&launch, &run->report);
}

/* The worker holds the job to its limits itself. The tracer's limits are only a last resort, so
 * they leave the stack and the memory alone, and allow far more time than the job can use. */
static struct limits tracer_limits_for(const struct job *job) {
    enum { TIME_MULTIPLE = 100, EXTRA_SECONDS = 100 };
    return (struct limits){.stack_bytes = 0,
                           .memory_bytes = SIZE_MAX,
                           .seconds = TIME_MULTIPLE * job->limits.seconds + EXTRA_SECONDS};
}

/* Returns NULL unless the launch ends in an overflow. */
static const struct backtrace *backtrace_of_launch(const struct launch *launch) {
    /* run_in_child_process maps the memory for the answer, and points `run` to it. */
    struct traced_run *run;
    const char *problem = run_in_child_process(trace_worker, launch, (void **)&run, sizeof *run);
    if (!problem && run->report.ending == ENDING_TRACER_FAILED)
        problem = run->report.problem;

    const struct backtrace *backtrace = NULL;
    if (problem)
        note("--frames shows nothing: %s", problem);
    else if (run->report.ending == ENDING_OVERFLOWED)
        backtrace = permanent_demangled(&run->backtrace);
    munmap(run, sizeof *run);
    return backtrace;
}

const struct backtrace *worker_backtrace(const struct worker *worker, const struct job *job) {
    struct worker copy = {0};
    int workers_end = worker_open_channels(&copy);
    if (workers_end < 0)
        return NULL;
    /* The worker will find this one job waiting, then the end of its input, and so it will exit. */
    send(copy.socket, job, sizeof *job, MSG_NOSIGNAL);
    shutdown(copy.socket, SHUT_WR);

    struct names environment = worker_environment(worker->use);
    const int no_descriptor = -1;
    struct launch launch = {.command = (const char *[]){worker->path, NULL},
                            .environment = environment.items,
                            .input = no_descriptor,
                            .output = no_descriptor,
                            .socket = workers_end,
                            .file = copy.file,
                            .limits = tracer_limits_for(job)};
    const struct backtrace *backtrace = backtrace_of_launch(&launch);

    names_free(&environment);
    close(workers_end);
    close(copy.socket);
    close(copy.file);
    return backtrace;
}
