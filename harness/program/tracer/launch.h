/* What the tracer is asked to run, and what it reports. A launch only borrows what it points to. A
 * report points to nothing but constants, so it can be copied from one process to another. */
#ifndef RECBENCH_PROGRAM_TRACER_LAUNCH_H
#define RECBENCH_PROGRAM_TRACER_LAUNCH_H

#include "base/limits.h"
#include "base/names.h"
#include "depth/observation.h"
#include "program/tracer/executed_files.h"
#include "program/tracer/printed_text.h"

#include <stdio.h>
#include <sys/types.h>

struct launch {
    const char *const *command;     /* ends with NULL */
    const char *const *environment; /* ends with NULL */

    int input;        /* the descriptor for its stdin, or -1 for /dev/null */
    int output;       /* the descriptor for its stdout, or -1 to have the tracer read that */
    int socket, file; /* the two descriptors that a worker expects, or -1 for any other program */

    /* If `stack_bytes` is 0, the stack's limit is left as it is, and no stack is measured. */
    struct limits limits;
    size_t largest_file;      /* the most bytes that it may write to a file, or 0 for no limit */
    size_t extra_start_bytes; /* how much of the main stack to use up before the program starts */

    /* If this is set, the program can change files only there and in the `allowed_writes`. */
    const char *writable_folder;
    struct names allowed_writes;

    /* The run is cancelled once this process is no longer the tracer's parent. 0 means never. */
    pid_t owner;

    bool is_untraced;  /* run it without ptrace, so that only its ending and output are known */
    bool scans_memory; /* search its memory for recursion on stacks that were not watched */

    struct names refusals; /* texts to look for in its output */
    /* For each value of a byte, whether the digest of the output leaves it out. If this is NULL, no
     * digest is made. */
    const bool *ignored_bytes;

    struct backtrace *backtrace; /* all zeros, to be filled in if it overflows; or NULL */
    bool needs_no_names;         /* the backtrace needs only modules and offsets */
};

enum tracer_ending {
    ENDING_EXITED,     /* the first process exited */
    ENDING_KILLED,     /* the first process died of a signal that is not a fault */
    ENDING_CRASHED,    /* any process died of a fault or of abort */
    ENDING_OVERFLOWED, /* any thread overflowed, whether or not it would have caught the fault */
    ENDING_TIMED_OUT,
    ENDING_OUT_OF_MEMORY,
    ENDING_CANCELLED,     /* the tracer was sent SIGTERM */
    ENDING_TRACER_FAILED, /* the program could not be started or traced, and `problem` says why */
};

enum write_kind {
    WRITE_TO_FILE,     /* it opened a file for writing, which need not exist yet */
    WRITE_NEW_FOLDER,  /* it created a folder */
    WRITE_FOLDER_ENTRY /* it removed, renamed or linked something, or needed a name to be new */
};

struct denied_write {
    enum write_kind kind;
    char path[1024]; /* absolute */
};

enum { MOST_DENIED_PATHS = 3 };

/* The writes that a launch's `writable_folder` ruled out. Only a traced run shows them. */
struct denied_writes {
    size_t count;
    /* The first few paths, and the last one, which is likeliest to have made the program fail. */
    struct denied_write shown[MOST_DENIED_PATHS];
    size_t shown_count;
};

struct tracer_report {
    enum tracer_ending ending;
    int exit_code; /* of the first process */
    int signal;    /* for ENDING_KILLED and ENDING_CRASHED */
    char problem[1024];
    struct printed_text printed;
    double seconds; /* the CPU time of all of its processes */

    /* Signs that an exit was forced on the program, and so is no refusal of its input. */
    bool handled_a_fault;  /* it was sent a fault signal, which it may have survived */
    size_t memory_denials; /* how many times mmap or mremap failed with ENOMEM */
    bool lost_privileges;  /* it is setuid, setgid or has capabilities, which tracing takes away */

    struct denied_writes denied;
    bool tried_a_lock; /* without waiting for it, so a second copy of the program could fail */

    /* Signs of work that the program started and that never finished. */
    bool child_was_killed;
    bool left_a_process;

    /* A child exited with an error and wrote to stderr. A shell's pipeline would hide that. */
    bool child_failed;
    bool child_was_not_found; /* its exit code was a shell's for an unknown command */

    /* A JIT compiler that works in the background does both of these. */
    bool maps_code; /* it mapped executable memory that comes from no file */
    bool has_threads;

    /* These describe the stack that went deepest, in bytes. */
    size_t peak_stack;
    size_t headroom;        /* what was left below the peak */
    size_t reserve;         /* what was used up before the first frame */
    size_t own_stack_bytes; /* its size, or 0 if it is a main stack */

    /* These describe all of its stacks. */
    size_t least_room;       /* the smallest headroom, apart from that of signal stacks */
    bool fills_half_a_stack; /* any of them was more than half full */
    size_t changed_limit;    /* the limit that the program gave its own main stack, or 0 */
    struct recursion_bottom recursion; /* of the deepest recursion on any of them */
    bool has_unguarded_thread, has_unguarded_coroutine;
    bool found_hidden_stack;    /* the scan of memory found a recursion on an unwatched stack */
    bool addresses_were_random; /* the system did not let the tracer turn randomisation off */

    /* A runtime that checks its own stacks, if the program ran a file that has one; or NULL. */
    const struct runtime *self_checking_runtime;
    char compilers[256]; /* the compilers that are named in the files that it ran */
    char process[64];    /* the program that overflowed, unless that is the one that was launched */
    struct executed_files executed;
};

/* Copies the problem into the report, and marks the run as failed. It always returns false, so that
 * a caller that has failed can return its result. */
static inline bool report_problem(struct tracer_report *report, const char *problem) {
    report->ending = ENDING_TRACER_FAILED;
    snprintf(report->problem, sizeof report->problem, "%s", problem);
    return false;
}

#endif
