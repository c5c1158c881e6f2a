/* Runs a program under ptrace, with all of its threads and children, and reports what happened.
 *
 * This folder's code runs in a process of its own, which run_in_child_process starts. When it
 * returns, nothing that the program started is left. */
#ifndef RECBENCH_PROGRAM_TRACER_TRACER_H
#define RECBENCH_PROGRAM_TRACER_TRACER_H

#include "base/text.h"
#include "program/tracer/launch.h"

#include <stdio.h>

void run_under_tracer(const struct launch *launch, struct tracer_report *report);

/* Returns false, for a caller that has failed. */
static inline bool report_problem(struct tracer_report *report, const char *problem) {
    report->ending = ENDING_TRACER_FAILED;
    snprintf(report->problem, sizeof report->problem, "%s", problem);
    return false;
}

#endif
