/* Finds what a call has changed in static and thread-local data, and undoes those changes.
 *
 * It covers the worker, which holds the cases, and the user's libraries. It leaves out libc and the
 * other system libraries: malloc keeps its state there, and undoing that would corrupt the heap. */
#ifndef RECBENCH_BENCHMARK_WORKER_STATICS_H
#define RECBENCH_BENCHMARK_WORKER_STATICS_H

#include <stdbool.h>

struct statics;

/* Copies the data as it is at present. The copy lasts until the run's process ends. */
struct statics *statics_copy(void);

/* Records which parts of the data differ from the copy, and returns whether any do. */
bool statics_find_changes(struct statics *statics);

/* Gives the recorded parts the values that they have in the copy. */
void statics_undo_changes(const struct statics *statics);

#endif
