/* Runs a program under ptrace, with all of its threads and children, and reports what happened.
 *
 * This folder's code runs in a process of its own, which process_delegate starts. When it returns,
 * nothing that the program started is left. */
#ifndef RECBENCH_TRACER_H
#define RECBENCH_TRACER_H

#include "base/text.h"
#include "program/tracer/launch.h"

#include <stdio.h>

void trace_program(const struct launch *launch, struct trace_report *report);

/* Returns false, for a caller that has failed. */
static inline bool report_problem(struct trace_report *report, struct text problem) {
    report->ending = TRACE_FAILED;
    snprintf(report->problem, sizeof report->problem, "%s", problem.chars);
    return false;
}

#endif
