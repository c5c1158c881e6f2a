/* Does independent tasks side by side, on as many cores as there is memory for. */
#ifndef RECBENCH_POOL_H
#define RECBENCH_POOL_H

#include "model/record.h"

/* Does one task, on any thread, and adds what it has measured to `records`. */
typedef void task_fn(void *context, size_t task, struct records *records);

/* Appends the records in the order of the tasks, whichever finishes first. */
void pool_run(task_fn *perform, void *context, size_t tasks, struct limits limits,
              struct records *records);

#endif
