/* Opens the catalogue that a command chooses its cases from: the built-in one, or with --impls one
 * that is compiled from the user's folder. */
#ifndef RECBENCH_CLI_OPEN_CATALOG_H
#define RECBENCH_CLI_OPEN_CATALOG_H

#include "benchmark/catalog.h"
#include "cli/options.h"

/* Returns a catalogue that has at least one case, or fails. The last two arguments limit what
 * --impls compiles: `typed_functions` is a comma-separated list, and `default_build_name` applies
 * if there is no -b. For either, NULL means all. */
struct catalog open_catalog(const struct options *options, const char *typed_functions,
                            const char *default_build_name);

#endif
