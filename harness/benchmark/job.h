/* What recbench asks of a worker, and what comes of it. Both are plain bytes on a socket. */
#ifndef RECBENCH_BENCHMARK_JOB_H
#define RECBENCH_BENCHMARK_JOB_H

#include "base/limits.h"
#include "base/worker_descriptors.h"
#include "results/vocabulary.h"

#include <stdint.h>

enum job_kind {
    JOB_CALL,  /* one call, with the heap counted */
    JOB_COUNT, /* one call under Callgrind, whose profile goes to the file */
    /* Rounds of calls. The file holds the strategies' names, each ending with a NUL, and gets a
     * struct time_sample for each strategy in each round. */
    JOB_TIME,
    JOB_COLD_TIME,   /* one call, on memory that was never touched */
    JOB_STATEFUL,    /* only sets stateful */
    JOB_RESULT_SIZE, /* only sets result_bytes */
};

struct job {
    enum job_kind kind;
    char strategy[NAME_MAX + 1];
    unsigned long n;
    struct limits limits;

    size_t painted_bytes;             /* how deep to prepare for reading the peak */
    bool calls_twice, uses_flat_heap; /* as in struct run_request */
    bool print_value;                 /* the decimal value goes to the file */
    bool show_streams;                /* what the code prints goes to stderr, rather than nowhere */
    /* Runs the traced copy. This many events go to the file, as "EVENT LINE OFFSET TEXT\0". */
    unsigned long call_trace_lines;

    size_t timed_count;
    unsigned layout; /* each value places the heap and the stack differently */
    double seconds_per_case;
    bool starts_no_thread; /* once there is a second, malloc takes locks and costs twice as much */
    double quiet_probe_ns; /* as for core_move_to_quietest */
};

/* One turn of a case in a timing. */
struct time_sample {
    double call_ns, page_faults;
    double probe_ns; /* the slower of the core's probes just before and just after it */
};

enum other_stack {
    OTHER_STACK_NONE,
    OTHER_THREAD,
    OTHER_COROUTINE,
    OTHER_SIGNAL_STACK,
    OTHER_PROCESS
};

struct outcome {
    enum status status;
    char cause[384];
    bool worker_failed;    /* the job could not be set up, and `cause` says why */
    size_t timed_position; /* of the strategy that was called last */

    double seconds, result_bytes;
    uint64_t digest;
    size_t reserve, peak_stack, headroom, peak_heap, allocations;
    struct time_sample sample; /* of a JOB_COLD_TIME */
    bool paint_too_thin; /* then peak_stack is the depth of the deepest page that was touched */
    bool asked_stack_size, was_denied_stack_room; /* by libc, and by stack_has_room */
    bool stateful;
    enum other_stack other_stack;
    unsigned long call_events[CALL_EVENTS]; /* written out or not */
};

/* Whether a result of that size could be held in this much memory, and by GMP. */
static inline bool result_fits(double result_bytes, size_t memory_bytes) {
    return result_bytes <= (double)memory_bytes && result_bytes / sizeof(uint64_t) < INT_MAX;
}

#endif
