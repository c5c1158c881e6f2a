#include "benchmark/worker_backtrace.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/demangle.h"
#include "program/tracer/tracer.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

struct traced_worker {
    struct tracer_report report;
    struct backtrace backtrace;
};

static void trace_worker(const void *given_launch, void *given_traced) {
    struct traced_worker *traced = given_traced;
    struct launch launch = *(const struct launch *)given_launch;
    launch.backtrace = &traced->backtrace;
    run_under_tracer(&launch, &traced->report);
}

const struct backtrace *worker_backtrace(const struct worker *worker, const struct job *job) {
    struct worker copy = {0};
    int far_end = worker_open_channels(&copy);
    /* It finds one job waiting, and then the end. */
    send(copy.socket, job, sizeof *job, MSG_NOSIGNAL);
    shutdown(copy.socket, SHUT_WR);
    struct names environment = worker_environment(worker->use);
    /* The worker holds the run to its limits itself. */
    struct launch launch = {.command = (const char *[]){worker->path, NULL},
                            .environment = environment.items,
                            .input = -1,
                            .output = -1,
                            .socket = far_end,
                            .file = copy.file,
                            .limits = {0, SIZE_MAX, 100 * job->limits.seconds + 100}};
    struct traced_worker *traced;
    const char *problem =
        run_in_child_process(trace_worker, &launch, (void **)&traced, sizeof *traced);
    if (problem || traced->report.ending == ENDING_TRACER_FAILED)
        note("--frames shows nothing: %s", problem ?: traced->report.problem);
    const struct backtrace *backtrace = !problem && traced->report.ending == ENDING_OVERFLOWED
                                            ? permanent_demangled(&traced->backtrace)
                                            : NULL;
    munmap(traced, sizeof *traced);
    names_free(&environment);
    close(far_end);
    close(copy.socket);
    close(copy.file);
    return backtrace;
}
