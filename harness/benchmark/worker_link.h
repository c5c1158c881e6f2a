/* recbench's side of a worker: starts it when first needed, and trades jobs for outcomes. */
#ifndef RECBENCH_BENCHMARK_WORKER_LINK_H
#define RECBENCH_BENCHMARK_WORKER_LINK_H

#include "base/files.h"
#include "base/names.h"
#include "benchmark/job.h"

#include <sys/types.h>

enum worker_use {
    WORKER_FOR_BYTES, /* held to the library routines that every CPU has */
    WORKER_FOR_TIME,
    WORKER_FOR_COUNTS, /* as for bytes, under Callgrind */
};

struct worker {
    char *path; /* owned */
    enum worker_use use;
    pid_t pid;
    int socket, file;
};

struct worker worker_at(char *path, enum worker_use use);

/* `input` goes to the job's file first. If Valgrind itself dies, the status is inconclusive. */
struct outcome worker_do(struct worker *worker, const struct job *job, struct bytes input);

/* What the last job wrote to its file. */
struct bytes worker_output(const struct worker *worker);

/* The environment that a worker starts with. It ends with NULL, and the caller frees the list. */
struct names worker_environment(enum worker_use use);

/* Sets the worker's socket and file, and returns the far end of the socket, or -1. */
int worker_open_channels(struct worker *worker);

/* After a stop, the next job starts a fresh process. */
void worker_stop(struct worker *worker);
void worker_close(struct worker *worker);

bool valgrind_is_installed(void);

#endif
