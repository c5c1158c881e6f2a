/* Gives the functions in a backtrace the names that they have in the source. */
#ifndef RECBENCH_DEMANGLE_H
#define RECBENCH_DEMANGLE_H

#include "depth/backtrace.h"

/* It changes the backtrace, and returns a lasting copy. */
const struct backtrace *lasting_demangled(struct backtrace *backtrace);

#endif
