/* Finds the module, functions, files and lines of an address in a program's code. Names are left
 * mangled. Every text is copied into the backtrace, so none depends on libdw afterwards. */
#ifndef RECBENCH_PROGRAM_TRACER_SOURCE_PLACES_H
#define RECBENCH_PROGRAM_TRACER_SOURCE_PLACES_H

#include "depth/backtrace.h"

#include <elfutils/libdwfl.h>
#include <stdbool.h>

/* Fills in as much as can be found for a site that has only its `address`. That is a return
 * address, unless `is_fault` says that it is the instruction that faulted. Without names, the site
 * gets only its module and offset. */
void describe_site(Dwfl *modules, struct backtrace *backtrace, struct call_site *site,
                   bool is_fault, bool with_names);

#endif
