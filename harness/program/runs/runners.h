/* A runner is a tracer's process together with a private folder. It makes one run at a time, for
 * whichever thread has borrowed it. Runners are started as they are needed, and are stopped, with
 * their folders removed, when recbench exits. */
#ifndef RECBENCH_PROGRAM_RUNS_RUNNERS_H
#define RECBENCH_PROGRAM_RUNS_RUNNERS_H

#include "base/process.h"
#include "program/runs/private_folder.h"
#include "program/tracer/server.h"

struct runner {
    struct serving_child server;
    struct server_memory *memory;
    struct private_folder folder;
    bool is_broken; /* once this is set, the runner is stopped when it is given back */
};

/* Prefers a runner whose folder already has the neighbours with this key. Returns NULL, with the
 * report's `problem` set, if none can be started. */
struct runner *runner_borrow(uint64_t neighbours_key, struct tracer_report *report);
void runner_give_back(struct runner *runner);

/* Has the tracer's process make a run, and waits for it. The launch's `backtrace` must be NULL or
 * the one in the runner's memory. That memory then holds the results, until the next run. */
void runner_run(struct runner *runner, const struct server_request *request);

#endif
