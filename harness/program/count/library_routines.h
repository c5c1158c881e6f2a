/* The routines of standard libraries that re-enter themselves, but only to a depth that is fixed or
 * logarithmic: the dynamic loader, stdio, locales, sorts and balanced trees. */
#ifndef RECBENCH_PROGRAM_COUNT_LIBRARY_ROUTINES_H
#define RECBENCH_PROGRAM_COUNT_LIBRARY_ROUTINES_H

#include "program/count/profile.h"

/* Returns a flag for each symbol's id, which is set for such a routine. A stripped function of the
 * C library is one if such a routine calls it. The caller frees the array. */
bool *find_library_routines(struct profile profile, size_t symbol_count);

#endif
