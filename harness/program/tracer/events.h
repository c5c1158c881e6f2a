/* Handles what waitpid reports about the program's threads: that one has stopped for the tracer, or
 * that one has ended. ptrace(2) describes each kind of stop. */
#ifndef RECBENCH_PROGRAM_TRACER_EVENTS_H
#define RECBENCH_PROGRAM_TRACER_EVENTS_H

#include "program/tracer/tracer_state.h"

/* `status` is from waitpid. A thread that has stopped is resumed, unless the run is finished or the
 * thread is about to send a signal that has to be held (see held_signals.h). */
void handle_event(struct tracer *tracer, pid_t id, int status);

#endif
