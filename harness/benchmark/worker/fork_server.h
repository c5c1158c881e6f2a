/* The main loop of a worker. For each job it forks a process, called a run, holds that process to
 * its time limit, and sends the outcome to recbench.
 *
 * The worker allocates nothing between jobs. So every run starts from the same heap, and takes the
 * same bytes of stack in any order of jobs. The worker and its run die when recbench does. */
#ifndef RECBENCH_BENCHMARK_WORKER_FORK_SERVER_H
#define RECBENCH_BENCHMARK_WORKER_FORK_SERVER_H

#include "benchmark/job.h"

/* Does a job, in the run's process. If it returns, the run's status is STATUS_OK. */
typedef void perform_fn(const struct job *job, struct outcome *outcome);

/* Serves jobs until recbench closes the socket, and then ends the process. */
_Noreturn void fork_server_serve(perform_fn *perform);

#endif
