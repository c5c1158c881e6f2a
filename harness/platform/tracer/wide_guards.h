/* A thread's guard is a page or two, and a larger frame steps over it into other memory without a
 * fault. So when a program maps a stack, the mapping is made longer, and the program is given only
 * its upper part. The rest stays out of bounds, below the guard. */
#ifndef RECBENCH_WIDE_GUARDS_H
#define RECBENCH_WIDE_GUARDS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* For a thread that is stopped on its way into mmap. Returns whether it made the mapping longer. */
bool widen_if_a_stack(pid_t thread, const uint64_t *arguments);

/* For the same thread, when that call returns. */
void hide_widening(pid_t thread, bool has_failed);

#endif
