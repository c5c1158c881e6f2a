/* Reads a traced program's stderr into its report. */
#ifndef RECBENCH_ERRORS_H
#define RECBENCH_ERRORS_H

#include "platform/tracer/launch.h"

/* Keeps only the end, so that a flood costs no memory. Returns whether there may be more. */
bool read_errors(int errors, struct trace_report *report);

#endif
