/* The static and thread-local data of the worker and of the user's libraries, and a way to take
 * back what a call has changed in it. libc's own data is left alone: malloc lives there. */
#ifndef RECBENCH_BENCHMARK_WORKER_STATICS_H
#define RECBENCH_BENCHMARK_WORKER_STATICS_H

#include <stdbool.h>

struct statics;

/* Copies the data as it is now. */
struct statics *statics_copy(void);

/* Notes the bytes that differ from the copy, and returns whether any do. */
bool statics_find_changes(struct statics *statics);

/* Gives those bytes the values that they had in the copy. */
void statics_undo_changes(const struct statics *statics);

#endif
