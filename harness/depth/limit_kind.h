/* Tells a depth limit that is a count from one that depends on the stack that is left. The gate
 * holds a count to its value under any compiler. */
#ifndef RECBENCH_DEPTH_LIMIT_KIND_H
#define RECBENCH_DEPTH_LIMIT_KIND_H

#include "depth/run_history.h"

/* `refusal` is the run at the smallest n that was refused. This makes at most one more run. */
enum limit_kind find_limit_kind(const struct run_history *history,
                                const struct observation *refusal);

#endif
