/* What a child process is asked to do, and what comes of it. Both are plain bytes on a socket. */
#ifndef RECBENCH_JOB_H
#define RECBENCH_JOB_H

#include "run/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct limits {
    size_t stack_bytes, memory_bytes;
    double seconds;
};

enum job_kind {
    JOB_CALL,  /* one call, with the heap counted */
    JOB_COUNT, /* one call under Callgrind, whose profile is the job's output */
    JOB_TIME,  /* rounds of calls; the output is a double a case a round, in ns a call */
    JOB_KINDS,
};

enum { MOST_TIMED_CASES = 256 };

struct job {
    enum job_kind kind;
    unsigned long n;
    struct limits limits;
    int case_count, case_ids[MOST_TIMED_CASES];

    size_t painted_bytes;      /* how deep to prepare for reading the peak; 0 for no peak */
    bool twice;                /* call again afterwards, to catch state left behind */
    bool flat_allocator;       /* see flat_heap.h */
    bool print_value;          /* the decimal value becomes the job's output */
    bool show_streams;         /* what the code prints goes to stderr, rather than nowhere */
    unsigned long trace_lines; /* this many events become the output: "KIND OFFSET TEXT\0" */
    double seconds_per_case;   /* JOB_TIME */
};

struct outcome {
    enum run_status status;
    char cause[192];
    char activity[48];   /* see child_allow */
    bool concluded;      /* the child set the status, rather than just dying */
    bool harness_failed; /* the job could not be set up; `cause` says why */
    int running;         /* the position in case_ids of the last case called */
    int64_t deadline_ns;

    double seconds;
    uint64_t digest;     /* of the value */
    bool paint_too_thin; /* then peak_stack is only an upper bound */
    size_t peak_stack, peak_heap, allocations;
    size_t headroom;               /* how much more stack it could have taken and still finished */
    unsigned long trace_events[3]; /* by enum trace_kind, written out or not */
};

/* Does the job, in the child. */
void job_perform(const struct job *job, struct outcome *outcome);

/* Builds a fresh input, on the caller's stack. It has time of its own, and is named if it fails. */
struct function_spec;
void job_prepare(const struct job *job, const struct function_spec *function);

#endif
