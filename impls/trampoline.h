/* A trampoline: a step returns the call that it wants made next, and one loop makes it. */
#ifndef RECBENCH_TRAMPOLINE_H
#define RECBENCH_TRAMPOLINE_H

#include <stddef.h>

/* A thunk is a call that has not been made yet. It is only two words, so it is returned in
 * registers and nothing is allocated. */
struct thunk {
    struct thunk (*step)(void *captured);
    void *captured;
};

#define DONE ((struct thunk){NULL, NULL})

/* Calls each thunk in turn, until one returns DONE. */
static inline void trampoline(struct thunk next) {
    while (next.step)
        next = next.step(next.captured);
}

#endif
