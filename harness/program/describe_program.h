/* The context of a results document, for a program. */
#ifndef RECBENCH_PROGRAM_DESCRIBE_PROGRAM_H
#define RECBENCH_PROGRAM_DESCRIBE_PROGRAM_H

#include "program/program.h"
#include "results/machine.h"

struct context describe_program(const struct program *program, struct limits limits,
                                enum context_detail detail);

#endif
