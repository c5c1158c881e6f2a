/* Delays a signal that one of the program's processes sends to another.
 *
 * A child that is killed in the middle of its work might have gone on to overflow, so that casts
 * doubt on the run. A child that is killed while it is idle had no work left. But a parent often
 * kills a helper as soon as it has the helper's answer, and whether the helper is asleep by then is
 * a race. So the sender is kept stopped in its call to kill, while the target has a moment to
 * become idle. */
#ifndef RECBENCH_PROGRAM_TRACER_HELD_SIGNALS_H
#define RECBENCH_PROGRAM_TRACER_HELD_SIGNALS_H

#include "program/tracer/threads.h"

/* For a thread that is entering kill with these arguments. If the signal is to be held, this sets
 * the thread's `signal_target`, and the caller must leave the thread stopped. */
void hold_signal(struct thread *sender, pid_t target, int signal_number);

/* Resumes each sender that has waited long enough. Returns whether any is still waiting. */
bool release_held_signals(struct threads *threads);

#endif
