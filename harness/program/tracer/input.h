/* The input of a program at n: a nest of brackets, or what a command prints. */
#ifndef RECBENCH_INPUT_H
#define RECBENCH_INPUT_H

#include "base/shell.h"
#include "base/text.h"
#include "base/files.h"
#include "program/tracer/tracer.h"

enum { LARGEST_INPUT_BYTES = 256 << 20 };

bool has_input(const struct shape *input);
bool input_depends_on_n(const struct shape *input);

/* The largest n whose nest is within LARGEST_INPUT_BYTES. */
unsigned long largest_n_of(const struct shape *input);

/* Writes the input to a file, in the tracer's process. Returns false if it cannot. The report then
 * has the `problem`, unless it was cancelled. */
bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct trace_report *report);

enum damage { DAMAGE_NONE, DAMAGE_JUNK, DAMAGE_BLANKS };

/* Damages the input that the file holds, keeping its length. That is done at its deepest point,
 * which is where the input for n + 1 first differs. `left_out` gets the bytes in which a program's
 * output may differ without its having noticed: digits, and whatever it could echo. */
bool input_damage(const struct shape *input, const struct probe *probe, enum damage damage,
                  int file, bool *left_out, struct trace_report *report);

/* A nest for a small n, printable and cut short. It is empty for any other input. */
struct text input_text(const struct shape *input, unsigned long n);

#endif
