/* A worker's main loop: it forks a process for each job, holds it to its time limit, and reports
 * how it ended. It allocates nothing between jobs, so that every run starts from the same heap in
 * any order of jobs. Worker and run die with recbench, however that ends. */
#ifndef RECBENCH_BENCHMARK_WORKER_FORK_SERVER_H
#define RECBENCH_BENCHMARK_WORKER_FORK_SERVER_H

#include "benchmark/job.h"

typedef void perform_fn(const struct job *job, struct outcome *outcome);

_Noreturn void fork_server_serve(perform_fn *perform);

#endif
