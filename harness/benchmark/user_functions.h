/* The functions in a user's own folder, for --impls. They are compiled into a cache of their own,
 * and nothing is written in the user's folder. */
#ifndef RECBENCH_BENCHMARK_USER_FUNCTIONS_H
#define RECBENCH_BENCHMARK_USER_FUNCTIONS_H

#include "benchmark/catalog.h"

/* Finds the functions in the folder, and the builds that `all` stands for. Returns a problem, or
 * NULL. The caller owns both lists, whose texts are permanent. */
const char *user_folder_contents(const char *folder, struct names *functions,
                                 struct names *usual_builds);

/* Compiles whatever has changed of those functions under those builds, and reads the catalogue. */
struct catalog user_catalog(const char *folder, struct names builds, struct names functions);

#endif
