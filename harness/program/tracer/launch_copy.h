/* Copies a launch, with all that it points to, into memory that the tracer's process shares. That
 * process was forked before the launch was made, and cannot see the rest of recbench's memory. */
#ifndef RECBENCH_PROGRAM_TRACER_LAUNCH_COPY_H
#define RECBENCH_PROGRAM_TRACER_LAUNCH_COPY_H

#include "program/tracer/launch.h"

/* exec takes at most 6 MiB of arguments and variables. Pages that stay unused cost nothing. */
enum { LAUNCH_STORE_BYTES = 8 << 20 };

/* To empty it, set `used_bytes` to 0. */
struct launch_store {
    size_t used_bytes; /* more than LAUNCH_STORE_BYTES once something has not fitted */
    _Alignas(void *) char bytes[LAUNCH_STORE_BYTES];
};

/* The copy's `backtrace` is not changed. The copy is of no use if the store `has_overflowed`. */
struct launch store_launch(struct launch_store *store, const struct launch *launch);

/* NULL stays NULL. */
const char *store_text(struct launch_store *store, const char *text);

static inline bool store_has_overflowed(const struct launch_store *store) {
    return store->used_bytes > LAUNCH_STORE_BYTES;
}

#endif
