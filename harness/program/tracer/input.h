/* The input of a program at n: a nest of brackets, or what a command prints. */
#ifndef RECBENCH_PROGRAM_TRACER_INPUT_H
#define RECBENCH_PROGRAM_TRACER_INPUT_H

#include "base/shape.h"
#include "depth/observation.h"
#include "program/tracer/tracer.h"

/* Writes the input to a file, in the tracer's process. Returns false if it cannot. The report then
 * has the `problem`, unless it was cancelled. */
bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct tracer_report *report);

enum damage { DAMAGE_NONE, DAMAGE_JUNK, DAMAGE_BLANKS };

/* Damages the input that the file holds, keeping its length. That is done at its deepest point,
 * which is where the input for n + 1 first differs. `ignored_bytes` gets the bytes in which a
 * program's output may differ without its having noticed: digits, and whatever it could echo. */
bool input_damage(const struct shape *input, const struct run_request *request, enum damage damage,
                  int file, bool *ignored_bytes, struct tracer_report *report);

#endif
