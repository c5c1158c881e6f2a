/* Makes a program into a subject, so that the searches can run it at any n on any stack. */
#ifndef RECBENCH_PROGRAM_PROGRAM_SUBJECT_H
#define RECBENCH_PROGRAM_PROGRAM_SUBJECT_H

#include "program/program.h"

/* Returns why the program cannot be measured, or NULL. It must exist, depend on n, and read its
 * input. On success, `*opened` is a subject that borrows `program`, and that the caller closes. */
const char *program_open(const struct program *program, struct limits limits,
                         struct subject **opened);

/* Writes the input for n to a file that must not exist yet. Returns a problem, or NULL. */
const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path);

#endif
