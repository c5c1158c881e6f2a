/* All that an implementation and the harness share.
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

struct implementation {
    compute_fn *run; /* the only field required; `result` arrives initialised */
    const char *summary;
    const char *algorithm; /* only times of the same algorithm show the cost of a strategy */
    enum stack_claim stack;
    bool exponential;           /* its time explodes, so sweeps keep n small */
    const char *try_instead;    /* the strategy to suggest when it runs out of time */
    const char *same_frames_as; /* the recursive strategy whose frames it keeps on the heap */
    unsigned long range;        /* overrides the function's, for a much faster algorithm */
    const char *unavailable;    /* in place of `run`: why this build cannot have it */

    /* Set by IMPLEMENTATION. */
    const char *function, *strategy, *build;
    bool traced;
    int id;
    struct implementation *next;
};

enum { MAX_SIZES = 16 };

/* Every field is optional. docs/own-code.md gives the defaults. */
struct function_spec {
    const char *summary;
    compute_fn *reference;               /* without one, the strategies must agree */
    double (*result_bits)(double n);     /* lets an impossible n be refused at once */
    void *(*prepare)(unsigned long n);   /* builds the input, unmeasured: see prepared_input */
    unsigned long sizes[MAX_SIZES];      /* the positive n that `bench` measures, ascending */
    unsigned long typical_n;             /* the size for ratios and instruction counts */
    unsigned long range;                 /* how far to try a case whose stack is not linear */
    const char *baseline, *eval_default; /* strategies */
    unsigned long showcase_n;            /* the report prints this value in full */
    unsigned long contrast_n;            /* the report sets algorithms side by side at this n */
    const char *contrast;                /* ... using these strategies, comma-separated */
    bool gallery;                        /* each strategy is one way to write a tail call */

    /* Set by FUNCTION. */
    const char *name;
    struct function_spec *next;
};

#define IMPLEMENTATION(...)                                                                        \
    static struct implementation impl_entry = {.function = IMPL_FUNCTION,                          \
                                               .strategy = IMPL_STRATEGY,                          \
                                               .build = IMPL_BUILD,                                \
                                               .traced = IMPL_TRACED,                              \
                                               __VA_ARGS__};                                       \
    __attribute__((constructor)) static void impl_announce(void) {                                 \
        impl_register(&impl_entry);                                                                \
    }                                                                                              \
    extern int impl_takes_a_semicolon

#define FUNCTION(...)                                                                              \
    static struct function_spec impl_entry = {.name = IMPL_FUNCTION, __VA_ARGS__};                 \
    __attribute__((constructor)) static void impl_announce(void) {                                 \
        impl_register_function(&impl_entry);                                                       \
    }                                                                                              \
    extern int impl_takes_a_semicolon

/* What the function's `prepare` returned. Each run gets its own, and may change or free it. */
void *prepared_input(void);

/* Says that this run stopped at its own depth limit. Its status becomes `stack-limit`. */
void turned_back(void);

/* Whether at least `reserve` bytes of stack are left below the caller. */
bool stack_has_room(size_t reserve);

/* Trace points take gmp_printf formats. They exist only in a second copy of the file, which
 * `recbench trace` runs. A tail call has no TRACE_RETURN: that would be work after the call. */
#ifndef IMPL_TRACED
#define IMPL_TRACED 0
#endif
#if IMPL_TRACED
#define TRACE_CALL(...) impl_trace(TRACED_CALL, __builtin_dwarf_cfa(), __VA_ARGS__)
#define TRACE_RETURN(...) impl_trace(TRACED_RETURN, __builtin_dwarf_cfa(), __VA_ARGS__)
#define TRACE(...) impl_trace(TRACED_STEP, __builtin_dwarf_cfa(), __VA_ARGS__)
#else
#define TRACE_CALL(...)
#define TRACE_RETURN(...)
#define TRACE(...)
#endif

/* The rest is for whatever runs the implementations. */

enum trace_kind { TRACED_CALL, TRACED_RETURN, TRACED_STEP };

struct impl_state {
    struct implementation *implementations;
    struct function_spec *functions;
    void *input;
    uintptr_t stack_floor;
    size_t least_room; /* the narrowest margin by which stack_has_room said yes */
    bool turned_back;
    void (*trace_sink)(enum trace_kind kind, const void *frame, const char *format, va_list values);
};
extern struct impl_state impl_state;

void impl_register(struct implementation *implementation);
void impl_register_function(struct function_spec *function);
void impl_trace(enum trace_kind kind, const void *frame, const char *format, ...);

/* Where a function or strategy comes in the textbook. Other names share the last place. */
int impl_reading_rank(const char *name);

#endif
