/* This is all that the author of a function or a strategy needs. docs/own-strategies.md is its
 * manual.
 *
 * FUNCTION/STRATEGY.c ends with IMPLEMENTATION(...), and FUNCTION/spec.c with FUNCTION(...).
 * The names come from the path, so neither is listed anywhere else. */
#ifndef RECBENCH_IMPL_H
#define RECBENCH_IMPL_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* After stdarg.h and stdio.h, or it leaves out the functions that need them. */
#include <gmp.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void compute_fn(mpz_t result, unsigned long n);

/* The stack growth that an implementation should have. Output shows only what was measured. */
enum stack_claim {
    STACK_UNSTATED,
    STACK_CONSTANT,
    STACK_CONSTANT_IF_OPTIMISED, /* linear unless the compiler turns the call into a jump */
    STACK_LOGARITHMIC,
    STACK_LINEAR,
    STACK_UP_TO_LIBRARY,
};

/* The fields of IMPLEMENTATION(...). */
struct implementation {
    compute_fn *run; /* the only field required; `result` arrives initialised */
    const char *summary;
    const char *algorithm; /* only times of the same algorithm show the cost of a strategy */
    enum stack_claim stack;
    bool exponential;           /* its time explodes, so n is kept small */
    bool keeps_memory;          /* it keeps memory for its next call, but no answers */
    const char *try_instead;    /* the strategy to suggest when it runs out of time */
    const char *same_frames_as; /* the recursive strategy whose frames it keeps on the heap */
    unsigned long range;        /* overrides the function's `range` */
    const char *unavailable;    /* in place of `run`: why this build cannot have it */
    unsigned order;             /* its place in tables, from 1; without one it comes last */
};

enum { MAX_SIZES = 16 };

/* The fields of FUNCTION(...). Every one is optional. */
struct function_spec {
    const char *summary;
    void *(*prepare)(unsigned long n); /* builds the input, unmeasured: see prepared_input */
    compute_fn *reference;             /* without one, the strategies must agree */
    double (*result_bits)(double n);   /* lets an impossible n be refused at once */
    unsigned long sizes[MAX_SIZES];    /* the positive n that `bench` measures, ascending */
    unsigned long typical_n;           /* the size for ratios and instruction counts */
    unsigned long deep_n;              /* `bench` times first calls too, at each size up to it */
    unsigned long range;               /* the largest n to try */
    bool gate_small_stack_only;        /* runs that fill a large stack take too long */
    const char *baseline;              /* the reference strategy, which ratios are to */
    const char *eval_default;          /* the strategy that `eval` runs if none is named */
    unsigned long showcase_n;          /* the report prints this value in full */
    unsigned long contrast_n;          /* the report sets algorithms side by side at this n */
    const char *contrast;              /* ... using these strategies, comma-separated */
    unsigned long lesson_n;     /* the report's tutorial steps through this function at this n */
    const char *heading, *idea; /* these open its own section of the tutorial */
    bool machine_words;         /* it uses no big integers, so its times are the strategies' own */
    bool gallery;               /* each strategy is one way to write a tail call */
    unsigned order;             /* its place in tables, from 1 */
};

/* What the function's `prepare` returned. Each run gets its own, and may change or free it. */
void *prepared_input(void);

/* Tells recbench that this run stopped at its own depth limit, and so has no value. */
void turned_back(void);

/* Whether at least `reserve` bytes of stack are left below the caller. */
bool stack_has_room(size_t reserve);

/* Calls `callee(argument)` with `bytes` of `memory` as its stack, and during that call
 * stack_has_room looks at that memory. This is the one way to change stacks that recbench can
 * follow. Both functions serve only the thread on which recbench calls the strategy. */
void call_on_stack(void *memory, size_t bytes, void (*callee)(void *), void *argument);

#include "impl-macros.h"

#ifdef __cplusplus
}
#endif

#endif
