/* What one run of a subject is asked to do, and what it showed. */
#ifndef RECBENCH_DEPTH_OBSERVATION_H
#define RECBENCH_DEPTH_OBSERVATION_H

#include "base/limits.h"
#include "depth/backtrace.h"
#include "results/record.h"

#include <stddef.h>
#include <stdint.h>

struct run_request {
    unsigned long n;
    struct limits limits;
    size_t expected_peak; /* only a hint: a good one saves a second run */
    bool uses_flat_heap;  /* use an allocator of constant depth, if the subject can */
    bool calls_twice;     /* call again afterwards, to catch state left behind */
    bool backtrace;       /* if it overflows, find out where */

    /* Only for a program. */
    /* A stack is a whole number of pages. To get a size in between, this much is left unused. */
    size_t stack_padding_bytes;
    bool is_untraced;    /* run without the tracer, so that only the ending is known */
    bool needs_no_names; /* leave names out of the backtrace, which is far quicker */
    bool scans_memory;   /* look for recursion on stacks that were not watched */
    bool tries_damage;   /* if it completes, see whether it notices damage to its input */
};

/* Sets the stack of a program's request so that a run which had this peak faults just short of it.
 * The frames of its recursion are then live, and can be unwound. */
static inline void end_stack_short_of_peak(struct run_request *request, size_t peak,
                                           size_t reserve) {
    enum { SHORT_BY_BYTES = 256, LARGEST_PAGE_BYTES = 64 << 10 };
    size_t usable_bytes = reserve + peak - SHORT_BY_BYTES;
    size_t pages = (usable_bytes + LARGEST_PAGE_BYTES - 1) / LARGEST_PAGE_BYTES;
    request->limits.stack_bytes = pages * LARGEST_PAGE_BYTES;
    request->stack_padding_bytes = request->limits.stack_bytes - usable_bytes;
}

/* What only a run of a case shows, if it completed. */
struct case_details {
    size_t peak_heap, allocations;
    uint64_t digest; /* of the value */
};

/* The deep end of a program's longest recursion, as read from the frames that it left on its stack.
 * Unlike the peak, this shows even if start-up or some library call went deeper. It is all zeros if
 * no recursion left enough frames. */
struct recursion_bottom {
    size_t depth_bytes;  /* from the start of the stack to the return address of the last frame */
    size_t spacing;      /* the bytes from one copy of that address to the next */
    uint64_t last_calls; /* a hash of the calls that were made from the last frame */
};

/* What only a run of a program shows. A program may have several stacks. */
struct program_details {
    size_t own_stack_bytes;  /* the size of the stack with the peak, or 0 for the main one */
    bool fills_half_a_stack; /* more than half of any of its stacks was used */
    size_t changed_limit;    /* the limit that it gave its own stack, or 0 */
    bool was_scanned;        /* its memory was searched for the frames of a recursion */
    bool found_hidden_stack; /* that search found some outside the stacks that were watched */
    bool notices_damage;     /* it ends differently when the deepest part of its input is damaged */
    bool refused_silently;   /* it seemed to complete, but no longer notices damage */
    bool stops_at_one_depth; /* it seemed to complete, but its recursion is at its limit */
    struct recursion_bottom recursion;
    uint64_t output_digest; /* of its stdout */
    const char *runtime;    /* the language runtime that reported an overflow, or NULL */
    const char *process;    /* the process that overflowed, if it was not the first; or NULL */
};

struct observation {
    unsigned long n;
    size_t stack_bytes;
    enum status status;
    const char *cause;   /* more about how it ended, or NULL */
    const char *problem; /* why the run could not be made at all, or NULL */

    /* These are set only for a run that survived, which is one that completed or refused. */
    size_t peak_stack;
    size_t headroom;   /* how much more stack it could have taken, with the same ending */
    size_t least_room; /* the fewest bytes that were left on any of its stacks */
    double seconds;

    size_t reserve;        /* the part of the stack that is gone before the code starts */
    bool has_jit;          /* its frames change with timing, as it compiles itself */
    bool knows_stack_size; /* it may behave differently on a larger stack */
    const char *doubt;     /* a reason not to call it safe, however it ended; or NULL */
    bool has_unseen_stack; /* the doubt is that it ran code on a stack that was not measured */
    const struct backtrace *backtrace; /* or NULL */

    bool is_of_program; /* says which of these two it holds */
    union {
        struct case_details of_case;
        struct program_details of_program;
    };
};

/* Code that serves any subject reads a program's details through this. For a case they are all 0.
 */
static inline struct program_details program_details_of(const struct observation *run) {
    return run->is_of_program ? run->of_program : (struct program_details){0};
}

/* Observations of one subject, in the order in which they were made. */
struct observations {
    struct observation *items;
    size_t count;
};

/* A record that has the n, status and cause of a run, and no figures yet. */
struct record record_of_run(struct case_name name, enum measure measure,
                            const struct observation *run);

#endif
