/* A worker: one function's spec, one or all of its strategies in one build, and this folder.
 *
 *     WORKER          serves the jobs that come on WORKER_SOCKET
 *     WORKER FILE     writes what it holds to FILE, for the catalog */
#include "benchmark/worker/fork_server.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/call.h"
#include "benchmark/worker/cold_call.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/rounds.h"
#include "benchmark/worker/stateful.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static void on_exhaustion(void) {
    run_conclude(STATUS_OUT_OF_MEMORY, "");
}

static void perform(const struct job *job, struct outcome *outcome) {
    heap_on_exhaustion(on_exhaustion);
    const struct function_spec *function = entries_function();
    if (function->result_bits)
        outcome->result_bytes = function->result_bits((double)job->n) / CHAR_BIT;
    if (job->kind == JOB_RESULT_SIZE)
        return;
    /* GMP would abort, and only after a long time. */
    if (!result_fits(outcome->result_bytes, job->limits.memory_bytes))
        on_exhaustion();
    if (job->kind == JOB_TIME)
        rounds_time(job, outcome);
    else if (job->kind == JOB_COLD_TIME)
        cold_call_time(job, outcome);
    else if (job->kind == JOB_STATEFUL)
        stateful_check(job, outcome);
    else
        call_and_check(job, outcome);
}

static int describe(const char *path) {
    FILE *stream = fopen(path, "w");
    if (stream)
        entries_describe(stream);
    return stream && fclose(stream) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    /* Without the case's destructors, which were not written to run here. */
    if (argc == 2)
        _exit(describe(argv[1]));
    heap_prepare();
    fork_server_serve(perform);
}
