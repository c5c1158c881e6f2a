/* What the end of a program's run shows. docs/method.md gives the table that this follows. */
#ifndef RECBENCH_PROGRAM_ENDINGS_H
#define RECBENCH_PROGRAM_ENDINGS_H

#include "program/run_once.h"

/* What a program does even at n = 1 says nothing about depth. */
struct normal_behaviour {
    bool handles_a_fault, is_denied_memory, speaks_of_overflow;
};

struct observation observe_program(const struct execution *execution,
                                   const struct execution_result *result,
                                   struct normal_behaviour normal);

/* Makes the run a refusal. One at a very small n is more likely a slip in the shape of the input,
 * and gets a doubt unless the program said what --refusal names. */
void set_refusal(struct observation *run, const struct program *program, const char *cause,
                 bool is_named);

#endif
