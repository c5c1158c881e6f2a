/* Gives the functions in a backtrace the names that they have in the source. */
#ifndef RECBENCH_PROGRAM_DEMANGLE_H
#define RECBENCH_PROGRAM_DEMANGLE_H

#include "depth/backtrace.h"

/* It changes the backtrace, and returns a permanent copy. */
const struct backtrace *permanent_demangled(struct backtrace *backtrace);

#endif
