/* What the tracer is asked to run, and what it reports. */
#ifndef RECBENCH_PROGRAM_TRACER_LAUNCH_H
#define RECBENCH_PROGRAM_TRACER_LAUNCH_H

#include "base/limits.h"
#include "base/names.h"
#include "depth/backtrace.h"
#include "program/runtimes.h"

struct launch {
    const char *const *command, *const *environment;
    int input, output;           /* descriptors; or -1 for no input, and to have the output read */
    int socket, file;            /* for a worker; else -1 */
    struct limits limits;        /* a stack of 0 is left as it is, and is not measured */
    size_t largest_file;         /* or 0 for no limit */
    size_t extra_start_bytes;    /* starts the main stack this much lower still */
    bool is_untraced;            /* it is not traced, so only its ending and its output are known */
    bool scans_memory;           /* for recursion on stacks that were not watched */
    struct names refusals;       /* texts to look for in its output */
    const bool *ignored_bytes;   /* by byte: what the digest of its output ignores; NULL for none */
    struct backtrace *backtrace; /* all zeros, to be filled in if it overflows; or NULL */
    bool needs_no_names;         /* in that: modules and offsets will do */
};

enum tracer_ending {
    ENDING_EXITED,
    ENDING_KILLED,     /* the first process, by a signal that is no fault */
    ENDING_CRASHED,    /* any process, by a fault or by abort */
    ENDING_OVERFLOWED, /* any thread, whether or not it would have caught the fault */
    ENDING_TIMED_OUT,
    ENDING_OUT_OF_MEMORY,
    ENDING_CANCELLED,
    ENDING_TRACER_FAILED, /* it could not be started or traced, and `problem` says why */
};

enum { LONGEST_LINE = 208 };

/* What it wrote to either stream. A line that was not found is empty. */
struct printed_text {
    char errors[2048];             /* the end of its stderr */
    char first_output[128];        /* the start of its stdout */
    char reason[LONGEST_LINE];     /* the line that is likeliest to say why it stopped */
    char refusal[LONGEST_LINE];    /* a line with one of the launch's `refusals` */
    char caught[LONGEST_LINE];     /* a runtime's words for an overflow, with no traceback */
    char sanitizer[LONGEST_LINE];  /* a line from a sanitizer's report */
    char overflow[LONGEST_LINE];   /* a runtime's report of an overflow, ... */
    const struct runtime *runtime; /* ... and whose it is */
    uint64_t digest;
};

struct tracer_report {
    enum tracer_ending ending;
    int exit_code, signal;
    char problem[1024];
    struct printed_text printed;
    double seconds;

    /* Reasons why an exit may not be the program's own considered choice. */
    bool handled_a_fault, was_denied_memory, lost_privileges;
    /* Work that it started and that never finished. */
    bool child_was_killed, left_a_process;
    /* A child that failed and wrote to stderr. A shell's pipeline hides its exit code. */
    bool child_failed, child_was_not_found;
    bool maps_code, has_threads; /* a JIT compiler that works in the background has both */

    size_t peak_stack, headroom, reserve; /* of the stack that went deepest */
    size_t own_stack_bytes;               /* its size, unless that is the main stack */
    size_t least_room;                    /* on any of them */
    bool fills_half_a_stack;              /* any of them */
    size_t changed_limit;                 /* the limit that it gave its own stack, or 0 */
    bool has_unguarded_thread, has_unguarded_coroutine;
    bool found_hidden_stack;    /* by scanning its memory */
    bool addresses_were_random; /* turning that off was forbidden */

    const struct runtime *self_checking_runtime; /* one of its programs is in this language */
    char compilers[256]; /* what the files that it ran say they were built by */
    char process[64];    /* the program that overflowed, unless that is the one that was launched */
};

#endif
