/* What one run of a subject is asked to do, and what it showed. */
#ifndef RECBENCH_OBSERVATION_H
#define RECBENCH_OBSERVATION_H

#include "depth/backtrace.h"
#include "results/vocabulary.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* Stands for an n or a count that there is none of. It is above every real one. */
#define NONE ULONG_MAX

/* The largest integer that a results document can hold. */
#define LARGEST_N ((unsigned long)LONG_MAX)

struct limits {
    size_t stack_bytes, memory_bytes;
    double seconds; /* of CPU time */
};

enum { USUAL_STACK_BYTES = 8 << 20 };
#define USUAL_LIMITS ((struct limits){USUAL_STACK_BYTES, 2UL << 30, 10})

/* No size that an option takes is larger. */
#define LARGEST_SIZE_BYTES (1UL << 40)

/* A program's stack may be this. */
#define UNLIMITED_STACK NONE

static inline size_t most_resident_bytes(struct limits limits) {
    return limits.memory_bytes + (limits.stack_bytes == UNLIMITED_STACK ? 0 : limits.stack_bytes);
}

struct probe {
    unsigned long n;
    struct limits limits;
    size_t expected_peak; /* only a hint: a good one saves a second run */
    bool steady;          /* use an allocator of constant depth, if the subject can */
    bool twice;           /* call again afterwards, to catch state left behind */
    bool backtrace;       /* if it overflows, find out where */

    /* Only for a program. */
    size_t wasted_bytes; /* at the start of its stack, whose size can only be whole pages */
    bool is_plain;       /* without the tracer, so only its ending is known */
    bool needs_no_names; /* in its backtrace, which is then far quicker to get */
    bool scans_memory;   /* look for recursion on stacks that were not watched */
    bool tries_damage;   /* if it completes, see whether it notices damage to its input */
};

/* Gives a program's probe a stack on which a run that reached this peak faults just before it does.
 */
static inline void end_short_of(struct probe *probe, size_t peak, size_t reserve) {
    enum { SHORT_BY = 256, LARGEST_PAGE = 64 << 10 };
    size_t bytes = reserve + peak - SHORT_BY;
    probe->wasted_bytes = -bytes % LARGEST_PAGE;
    probe->limits.stack_bytes = bytes + probe->wasted_bytes;
}

struct observation {
    unsigned long n;
    size_t stack_bytes;
    enum status status;
    const char *cause;   /* or NULL */
    const char *problem; /* why the run could not be made at all, or NULL */

    /* Only for a run that survived. */
    size_t peak_stack;
    size_t headroom;   /* how much more stack it could have taken, with the same ending */
    size_t least_room; /* at the end of any of its stacks */
    double seconds;

    /* Only for a case that completed; otherwise NONE. */
    size_t peak_heap, allocations;
    uint64_t digest; /* of the value */

    /* Only for a program, which may have several stacks. */
    size_t own_stack_bytes;  /* the size of the one with that peak, or 0 for the main stack */
    bool fills_half_a_stack; /* any of them */
    size_t changed_limit;    /* the limit that it gave its own stack, or 0 */
    bool was_scanned, found_hidden_stack, notices_damage;
    bool gave_up;        /* it seemed to complete, but no longer notices damage: a refusal */
    const char *runtime; /* the one that reported its overflow, or NULL */
    const char *process; /* the one that overflowed, if that is not the one that was launched */

    size_t reserve;        /* the part of the stack that is gone before the code starts */
    bool has_jit;          /* its frames change with timing, as it compiles itself */
    bool knows_stack_size; /* it may behave differently on a larger stack */
    const char *doubt;     /* a reason not to call it safe, however it ended; or NULL */
    bool has_unseen_stack; /* the doubt is that it ran code on a stack that was not measured */
    const struct backtrace *backtrace; /* or NULL */
};

/* Observations of one subject, in the order in which they were made. */
struct evidence {
    struct observation *items;
    size_t count;
};

#endif
