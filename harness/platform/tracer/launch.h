/* What the tracer is asked to run, and what it reports. */
#ifndef RECBENCH_LAUNCH_H
#define RECBENCH_LAUNCH_H

#include "model/observation.h"

struct launch {
    const char *const *command, *const *environment;
    int input, output;        /* descriptors, or -1 for no input and to discard the output */
    int socket, file;         /* for a worker; else -1 */
    struct limits limits;     /* a stack of 0 is left as it is, and is not measured */
    size_t largest_file;      /* or 0 for no limit */
    size_t extra_start_bytes; /* starts the main stack this much lower still */
    bool backtrace;
};

enum trace_ending {
    TRACE_EXITED,
    TRACE_KILLED,     /* the first process, by a signal that is no fault */
    TRACE_CRASHED,    /* any process, by a fault or by abort */
    TRACE_OVERFLOWED, /* any thread, whether or not it would have caught the fault */
    TRACE_TIMED_OUT,
    TRACE_OUT_OF_MEMORY,
    TRACE_CANCELLED,
    TRACE_FAILED, /* it could not be started or traced, and `problem` says why */
};

struct trace_report {
    enum trace_ending ending;
    int exit_code, signal;
    char problem[512];
    char errors[2048];        /* the end of its stderr */
    char sanitizer_line[256]; /* a line of that from a sanitizer's report, if it had one */
    size_t error_bytes;       /* of all its stderr */
    double seconds;

    /* Reasons why an exit may not be the program's own considered choice. */
    bool handled_a_fault, was_denied_memory;
    /* Work that it started and that never finished. */
    bool child_was_killed, left_a_process;
    /* A child that failed and wrote to stderr. A shell's pipeline hides its exit code. */
    bool child_failed, child_was_not_found;
    bool maps_code, has_threads; /* a JIT compiler that works in the background has both */

    size_t peak_stack, headroom, reserve; /* of the thread that went deepest */
    size_t own_stack_bytes;               /* its size, unless that is the main stack */
    bool fills_half_a_stack;              /* any of them, which need not be the deepest */
    bool has_unguarded_thread, has_unguarded_coroutine;
    bool addresses_were_random; /* turning that off was forbidden */
    struct backtrace backtrace;
};

#endif
