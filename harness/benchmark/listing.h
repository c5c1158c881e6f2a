/* A case's machine code, as `recbench asm` shows it. */
#ifndef RECBENCH_BENCHMARK_LISTING_H
#define RECBENCH_BENCHMARK_LISTING_H

#include "base/limits.h"
#include "results/vocabulary.h"

#include <stdbool.h>
#include <stddef.h>

enum flow { FLOW_ON, FLOW_CALL, FLOW_JUMP, FLOW_BRANCH, FLOW_RETURN };

struct instruction {
    unsigned long address;
    const char *text;
    const char *file; /* of its source line, or NULL */
    unsigned long line;
    enum flow flow;
    /* Of a call, jump or branch: the function, or NULL if it goes through a pointer. */
    const char *target;
    unsigned long target_address; /* NONE for the start of a function that the linker will find */
    enum mark mark;
};

struct routine {
    const char *name;
    struct instruction *items;
    size_t count;
    bool is_shown;
};

struct listing {
    struct routine *items;
    size_t count;
};

#endif
