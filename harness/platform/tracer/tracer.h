/* Runs a program under ptrace, with all of its threads and children, and reports what happened.
 *
 * This folder's code runs in a process of its own, which process_delegate starts. When it returns,
 * nothing that the program started is left. */
#ifndef RECBENCH_TRACER_H
#define RECBENCH_TRACER_H

#include "platform/tracer/launch.h"

void trace_program(const struct launch *launch, struct trace_report *report);

#endif
