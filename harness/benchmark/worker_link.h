/* recbench's side of a worker. It starts the worker's process when the first job comes, sends it
 * jobs, and receives their outcomes. */
#ifndef RECBENCH_BENCHMARK_WORKER_LINK_H
#define RECBENCH_BENCHMARK_WORKER_LINK_H

#include "base/files.h"
#include "base/names.h"
#include "benchmark/job.h"

#include <sys/types.h>

enum worker_use {
    /* For stack and heap use. glibc is held to the routines that every CPU has, so that the figures
     * are the same on every machine. */
    WORKER_FOR_BYTES,
    /* For times. glibc picks its fastest routines, as it would in a real program. */
    WORKER_FOR_TIME,
    /* For instruction counts. It is like the first, but runs under Callgrind. */
    WORKER_FOR_COUNTS,
};

struct worker {
    char *path; /* of its executable; worker_close frees it */
    enum worker_use use;
    pid_t pid;  /* 0 while it is not running */
    int socket; /* for jobs and outcomes */
    int file;   /* the job's file, for longer data in either direction */
};

/* Takes ownership of the path. It starts no process yet. */
struct worker worker_at(char *path, enum worker_use use);

#define NO_JOB_INPUT ((struct bytes){0})

/* Does one job, and waits for its outcome. `input` is put in the job's file first. If the worker
 * cannot be started or dies, the status is STATUS_INCONCLUSIVE. */
struct outcome worker_do(struct worker *worker, const struct job *job, struct bytes input);

/* What the last job wrote to its file, followed by a NUL. The caller frees the data, which is never
 * NULL. */
struct bytes worker_output(const struct worker *worker);

/* The environment that a worker starts with. It ends with NULL, and the caller frees the list. */
struct names worker_environment(enum worker_use use);

/* Sets the worker's `socket` and `file`. Returns the socket's other end, for the worker's process,
 * or -1 on failure. The caller closes that end. */
int worker_open_channels(struct worker *worker);

/* Ends the worker's process. The next job starts a fresh one. */
void worker_stop(struct worker *worker);

/* Stops the worker for good, and frees its path. A worker that is all zeros may be closed too. */
void worker_close(struct worker *worker);

bool valgrind_is_installed(void);

#endif
