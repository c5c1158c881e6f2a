/* The entry point of a worker. A worker is a program made of one function's spec, one or all of its
 * strategies in one build, and the files of this folder.
 *
 *     WORKER          serves the jobs that arrive on WORKER_SOCKET
 *     WORKER FILE     describes its function and strategies in FILE, for the catalogue */
#include "benchmark/worker/call.h"
#include "benchmark/worker/cold_call.h"
#include "benchmark/worker/entries.h"
#include "benchmark/worker/fork_server.h"
#include "benchmark/worker/heap.h"
#include "benchmark/worker/rounds.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stateful.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static void conclude_out_of_memory(void) {
    run_conclude(STATUS_OUT_OF_MEMORY, "");
}

static void perform_job(const struct job *job, struct outcome *outcome) {
    heap_on_exhaustion(conclude_out_of_memory);
    const struct function_spec *function = entries_function();
    if (function->result_bits)
        outcome->result_bytes = function->result_bits((double)job->n) / CHAR_BIT;
    if (job->kind == JOB_RESULT_SIZE)
        return;
    /* With a result that cannot fit, GMP would work for a long time and then abort. */
    if (!result_fits(outcome->result_bytes, job->limits.memory_bytes))
        conclude_out_of_memory();

    if (job->kind == JOB_TIME)
        rounds_time(job, outcome);
    else if (job->kind == JOB_COLD_TIME)
        cold_call_time(job, outcome);
    else if (job->kind == JOB_STATEFUL)
        stateful_check(job, outcome);
    else
        call_and_check(job, outcome);
}

/* Returns the worker's exit status. */
static int write_description(const char *path) {
    FILE *stream = fopen(path, "w");
    if (!stream)
        return EXIT_FAILURE;
    entries_describe(stream);
    if (fclose(stream) != 0)
        return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    bool has_file_argument = argc == 2;
    if (has_file_argument) {
        int status = write_description(argv[1]);
        /* `exit` would run the cases' destructors, which were not written to run here. */
        _exit(status);
    }
    heap_prepare();
    fork_server_serve(perform_job);
}
