/* Tells a stack overflow from any other fault. The tracer sees a signal before the program's own
 * handler does, so it also finds the overflows that a program catches and hides. */
#ifndef RECBENCH_PROGRAM_TRACER_FAULTS_H
#define RECBENCH_PROGRAM_TRACER_FAULTS_H

#include "program/tracer/tracer_state.h"

/* Whether a process that dies of this signal has crashed, as opposed to having been killed. */
bool is_fault_signal(int signal_number);

/* For a thread that is stopped because this signal is about to be delivered to it. If the signal
 * shows an overflow, this records that, and fills in the backtrace if the launch has one. */
void on_signal(struct tracer *tracer, const struct thread *thread, int signal_number);

#endif
