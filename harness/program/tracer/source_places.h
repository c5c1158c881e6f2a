/* Finds the functions, files and lines of a place in the code. Names are left mangled. */
#ifndef RECBENCH_PROGRAM_TRACER_SOURCE_PLACES_H
#define RECBENCH_PROGRAM_TRACER_SOURCE_PLACES_H

#include "depth/backtrace.h"

#include <elfutils/libdwfl.h>
#include <stdbool.h>

/* The site has its address. That is a return address, unless it is where the fault was. */
void describe_site(Dwfl *modules, struct backtrace *backtrace, struct call_site *site,
                   bool is_fault, bool with_names);

#endif
