/* A program as a subject. */
#ifndef RECBENCH_PROGRAM_PROGRAM_SUBJECT_H
#define RECBENCH_PROGRAM_PROGRAM_SUBJECT_H

#include "program/program.h"
#include "program/tracer/launch.h"

/* Returns the problem, with the program's own stderr, unless it can be measured: it must exist,
 * depend on n, and read its input. The subject borrows `program`. */
const char *program_open(const struct program *program, struct limits limits,
                         struct subject **subject);

const char *never_read_text(const struct program *program, const struct tracer_report *report);

/* Writes the input for n to a file that must not exist yet. Returns a problem, or NULL. */
const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path);

#endif
