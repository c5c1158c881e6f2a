/* Handles a thread that is stopped in a system call. system_call_filter.c chooses the calls at
 * which a thread stops. */
#ifndef RECBENCH_PROGRAM_TRACER_SYSTEM_CALLS_H
#define RECBENCH_PROGRAM_TRACER_SYSTEM_CALLS_H

#include "program/tracer/tracer_state.h"

/* For a thread that is entering a call or returning from one. Returns whether the tracer needs the
 * call's result, in which case the thread must be stopped again when the call returns. */
bool on_system_call(struct tracer *tracer, struct thread *thread);

#endif
