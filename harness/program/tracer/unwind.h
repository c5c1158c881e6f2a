/* Unwinds and names the innermost frames of a stopped, traced thread. */
#ifndef RECBENCH_PROGRAM_TRACER_UNWIND_H
#define RECBENCH_PROGRAM_TRACER_UNWIND_H

#include "depth/backtrace.h"

#include <stdbool.h>
#include <sys/types.h>

/* `origin` is where the thread's stack starts. It stops at the first frame that it cannot read. */
void unwind(pid_t thread, uintptr_t origin, bool with_names, struct backtrace *backtrace);

/* How much the function at that address has on the stack there; SIZE_MAX if that is not fixed. */
size_t frame_bytes_at(pid_t thread, uintptr_t address);

#endif
