/* Unwinds and names the innermost frames of a stopped, traced thread. */
#ifndef RECBENCH_UNWIND_H
#define RECBENCH_UNWIND_H

#include "model/backtrace.h"

#include <stdbool.h>
#include <sys/types.h>

/* `origin` is where the thread's stack starts. It stops at the first frame that it cannot read. */
void unwind(pid_t thread, uintptr_t origin, struct backtrace *backtrace);

/* Whether the code at that address has nothing on the stack yet, as at the start of a function. */
bool has_no_frame_at(pid_t thread, uintptr_t address);

#endif
