/* Gives the functions in a backtrace the names that they have in the source. */
#ifndef RECBENCH_PROGRAM_DEMANGLE_H
#define RECBENCH_PROGRAM_DEMANGLE_H

#include "depth/backtrace.h"

/* Renames the functions in place, and returns a permanent copy of the backtrace. A name that cannot
 * be demangled stays mangled. */
const struct backtrace *permanent_demangled(struct backtrace *backtrace);

/* Does the same for one symbol, and returns a permanent text. */
const char *demangled_symbol(const char *symbol);

#endif
