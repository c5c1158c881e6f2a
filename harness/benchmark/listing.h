/* A case's machine code, as `recbench asm` shows it. Its texts are permanent. */
#ifndef RECBENCH_BENCHMARK_LISTING_H
#define RECBENCH_BENCHMARK_LISTING_H

#include "base/limits.h"
#include "results/vocabulary.h"

#include <stdbool.h>
#include <stddef.h>

/* Where control goes after an instruction. */
enum flow {
    FLOW_ON, /* to the next instruction */
    FLOW_CALL,
    FLOW_JUMP,   /* always to its target */
    FLOW_BRANCH, /* to its target or to the next instruction, by a condition */
    FLOW_RETURN,
};

struct instruction {
    unsigned long address;
    const char *text;
    const char *file; /* of its source line, or NULL */
    unsigned long line;
    enum flow flow;
    /* The routine that a call, jump or branch goes to, or NULL if it goes through a pointer. */
    const char *target;
    unsigned long target_address; /* NONE for the start of a routine that the linker will find */
    enum mark mark;
};

/* A function of the machine code. It is called a routine to tell it from a benchmark's function. */
struct routine {
    const char *name;
    struct instruction *items;
    size_t count;
    bool is_shown; /* mark_recursion chose it as one that a reader should see */
};

struct listing {
    struct routine *items;
    size_t count;
};

#endif
