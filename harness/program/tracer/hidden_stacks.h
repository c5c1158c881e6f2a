/* A stack that is switched in assembly makes no system call. But a recursion leaves one return
 * address at equal spacing wherever it ran, and that can be looked for afterwards. */
#ifndef RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H
#define RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H

#include "program/tracer/memory.h"

struct recursion_remains {
    uintptr_t deepest; /* 0 if there is none */
    uintptr_t return_address, spacing;
    struct mapping mapping;
};

/* The first one from `start` to below `end`, outside the main stack. */
struct recursion_remains find_recursion(pid_t thread, uintptr_t start, uintptr_t end);

/* Whether its frames go on up to that address. */
bool reaches_up_to(pid_t thread, struct recursion_remains remains, uintptr_t address);

#endif
