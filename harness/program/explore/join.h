/* Joins two strings of bytes into one. */
#ifndef RECBENCH_PROGRAM_EXPLORE_JOIN_H
#define RECBENCH_PROGRAM_EXPLORE_JOIN_H

#include "base/bytes.h"

/* The caller frees `data`. */
struct bytes joined(struct bytes first, struct bytes second);

/* The result is permanent, so a shape may borrow it. */
struct bytes permanent_joined(struct bytes first, struct bytes second);

#endif
