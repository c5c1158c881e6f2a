/* Makes the context of a results document for a program: what was measured, and on what machine. */
#ifndef RECBENCH_PROGRAM_DESCRIBE_PROGRAM_H
#define RECBENCH_PROGRAM_DESCRIBE_PROGRAM_H

#include "program/program.h"
#include "results/machine.h"

/* The caller owns the lists in the context. Its texts are permanent, or are the program's own. */
struct context describe_program(const struct program *program, struct limits limits,
                                enum context_detail detail);

#endif
