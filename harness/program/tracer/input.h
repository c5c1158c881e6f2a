/* Writes a program's input for a given n. The input is either made from a shape, or printed by the
 * user's --generate command. */
#ifndef RECBENCH_PROGRAM_TRACER_INPUT_H
#define RECBENCH_PROGRAM_TRACER_INPUT_H

#include "base/shape.h"
#include "program/tracer/launch.h"

/* Writes the input to an empty file, which the caller closes. A --generate command is held to the
 * limits on time and memory, and its run overwrites the report. Returns false if the input cannot
 * be written. The report then has the `problem`, unless the run was cancelled. */
bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct tracer_report *report);

/* Reports errno as the reason why the input could not be written. It always returns false. */
bool report_failed_write(struct tracer_report *report);

#endif
