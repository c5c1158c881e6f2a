/* What recbench and a worker say to each other. recbench sends a job, and the worker answers with
 * an outcome. Both travel as plain bytes on a socket, so neither holds a pointer. Longer data goes
 * through the job's file, which both processes have open. */
#ifndef RECBENCH_BENCHMARK_JOB_H
#define RECBENCH_BENCHMARK_JOB_H

#include "base/limits.h"
#include "base/worker_descriptors.h"
#include "results/vocabulary.h"

#include <stdint.h>

/* ---- What a worker says of its strategies, when it is built
 *
 * These tables list the plain fields of IMPLEMENTATION(...), in the way that results/spec_fields.h
 * lists those of FUNCTION(...). A row makes the worker describe the field, and the catalogue read
 * it into struct built_case. */

/* clang-format off */

/* The fields that results keep. Each is also a member of struct strategy_facts. */
#define STORED_STRATEGY_FIELDS(ROW) \
    ROW(TEXT, summary)              \
    ROW(TEXT, algorithm)            \
    ROW(TEXT, same_frames_as)       \
    ROW(FLAG, keeps_memory)

/* Those, and the ones that steer the measuring. */
#define STRATEGY_FIELDS(ROW)    \
    STORED_STRATEGY_FIELDS(ROW) \
    ROW(TEXT, try_instead)      \
    ROW(TEXT, unavailable)      \
    ROW(FLAG, exponential)      \
    ROW(COUNT, range)           \
    ROW(COUNT, order)

/* clang-format on */

/* ---- Jobs */

enum job_kind {
    /* One call, whose stack and heap are measured. */
    JOB_CALL,
    /* One call under Callgrind, whose profile goes to the job's file. */
    JOB_INSTRUCTIONS,
    /* Rounds of timed calls. The job's file holds the strategies' names, each ending with a NUL. It
     * gets a struct time_sample for each strategy in each round. */
    JOB_TIME,
    /* One timed call, on memory that was never touched. */
    JOB_COLD_TIME,
    /* Finds out whether the strategy keeps state between calls, and sets only `stateful`. */
    JOB_STATEFUL,
    /* Asks the spec how large the result at n is, and sets only `result_bytes`. */
    JOB_RESULT_SIZE,
};

struct job {
    enum job_kind kind;
    char strategy[NAME_MAX + 1];
    unsigned long n;
    struct limits limits;

    /* How much of the stack to paint with a pattern before the call. The deepest byte that the call
     * changes then gives its peak. */
    size_t painted_bytes;
    bool calls_twice, uses_flat_heap; /* as in struct run_request */
    bool print_value;                 /* the value goes to the job's file, in decimal */
    bool show_streams;                /* what the case prints goes to stderr, rather than nowhere */
    /* Unless this is 0, the traced copy of the case runs, and this many events at most go to the
     * job's file. Each is "KIND SOURCE_LINE FRAME_OFFSET ON_HEAP TEXT", ending with a NUL. */
    unsigned long call_trace_lines;

    /* The rest is for timings. */
    size_t timed_count; /* how many strategies the job's file names */
    unsigned layout;    /* each value places the heap and the stack differently */
    double seconds_per_case;
    /* Once a process has had a second thread, malloc takes locks and costs twice as much. */
    bool starts_no_thread;
    double quiet_probe_ns; /* how long the speed probe takes on a core that is not busy */
};

/* ---- Outcomes */

/* The time of one case in one round. */
struct time_sample {
    double call_ns, page_faults;
    /* The speed probe is a fixed piece of work, whose time shows how busy the core is. It runs just
     * before and just after the sample, and this is the slower of its two times. */
    double probe_ns;
};

/* A stack that the case ran code on, and that the worker cannot measure. */
enum other_stack {
    OTHER_STACK_NONE,
    OTHER_THREAD,
    OTHER_COROUTINE,
    OTHER_SIGNAL_STACK,
    OTHER_PROCESS
};

struct outcome {
    enum status status;
    char cause[384];       /* more about the status, or empty */
    bool worker_failed;    /* the job could not be set up, and `cause` says why */
    size_t timed_position; /* in a timing, the position of the strategy that was called last */

    double seconds, result_bytes;
    uint64_t digest; /* a hash of the value */
    /* These five are as in struct observation. */
    size_t reserve, peak_stack, headroom, peak_heap, allocations;
    struct time_sample sample; /* of a JOB_COLD_TIME */
    /* The call went deeper than the paint, so `peak_stack` is only the depth of the deepest page
     * that it touched. */
    bool went_past_paint;
    bool asked_stack_size;      /* the case asked libc how large its stack is */
    bool was_denied_stack_room; /* stack_has_room returned false to the case */
    bool stateful;
    enum other_stack other_stack;
    unsigned long call_events[CALL_EVENTS]; /* the number of each kind, written out or not */
};

/* Whether a result of that size fits in that much memory, and in a GMP integer. */
static inline bool result_fits(double result_bytes, size_t memory_bytes) {
    /* GMP keeps the number of an integer's 64-bit words in an int. */
    double words = result_bytes / sizeof(uint64_t);
    return result_bytes <= (double)memory_bytes && words < INT_MAX;
}

#endif
