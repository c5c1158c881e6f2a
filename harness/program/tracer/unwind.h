/* Unwinds the stack of a stopped thread with libdw. No debuginfod server is ever contacted. */
#ifndef RECBENCH_PROGRAM_TRACER_UNWIND_H
#define RECBENCH_PROGRAM_TRACER_UNWIND_H

#include "depth/backtrace.h"

#include <stdbool.h>
#include <sys/types.h>

/* Fills in a backtrace, which must be all zeros, with the thread's innermost frames. It stops when
 * the backtrace is full, or at the first frame that it cannot read. `origin` is where the thread's
 * stack starts. Without names, a frame gets only a module and an offset, but that is far quicker to
 * find. */
void unwind(pid_t thread, uintptr_t origin, bool with_names, struct backtrace *backtrace);

#define UNKNOWN_FRAME_BYTES SIZE_MAX

/* Returns how large the frame of a function is when the function is at this address in its code.
 * That is UNKNOWN_FRAME_BYTES if it has no unwind table, or if the table gives no fixed size. */
size_t frame_bytes_at(pid_t thread, uintptr_t address);

#endif
