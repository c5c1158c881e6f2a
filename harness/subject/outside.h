/* The functions in a user's own folder, for --impls. They are compiled into a cache of their own,
 * and nothing is written in the folder. */
#ifndef RECBENCH_OUTSIDE_H
#define RECBENCH_OUTSIDE_H

#include "subject/catalog.h"

/* The names of the functions there. Fails if it is not a folder of functions. */
struct names outside_functions(const char *folder);

/* The builds that `all` stands for. */
struct names outside_usual_builds(void);

/* Compiles whatever has changed of those functions under those builds, or fails. */
struct catalog outside_catalog(const char *folder, struct names builds, struct names functions);

#endif
