/* Closures: a function and the values that it has captured, which live on the heap. */
#ifndef RECBENCH_CLOSURE_H
#define RECBENCH_CLOSURE_H

#include "trampoline.h"

#include <stdlib.h>
#include <string.h>

/* Copies captured values to the heap. Whoever calls the closure frees them. It aborts if memory has
 * run out. */
static inline void *capture(const void *values, size_t size) {
    void *copy = malloc(size);
    if (!copy)
        abort();
    return memcpy(copy, values, size);
}

/* The same, from the values of a struct: CAPTURE(struct point, 1, 2). */
#define CAPTURE(type, ...) ((type *)capture(&(type){__VA_ARGS__}, sizeof(type)))

/* Calls each thunk in turn, and frees what it captured, until one returns DONE. */
static inline void closure_trampoline(struct thunk next) {
    while (next.step) {
        void *captured = next.captured;
        next = next.step(captured);
        free(captured);
    }
}

#endif
