/* Holds the state behind the functions that impl.h offers to a case. case_state.c defines those
 * functions, and the rest of the worker sets and reads the state.
 *
 * A "segment" is a piece of memory that a case gives to call_on_stack, to use as a stack. */
#ifndef RECBENCH_BENCHMARK_WORKER_CASE_STATE_H
#define RECBENCH_BENCHMARK_WORKER_CASE_STATE_H

#include "impl.h"

struct case_state {
    void *input;                /* what the function's `prepare` returned; nothing frees it */
    uintptr_t stack_floor;      /* the lowest usable address of the stack or segment in use */
    uintptr_t segment_top;      /* the top of the segment in use, if there is one */
    size_t least_room;          /* the smallest margin by which stack_has_room has said yes */
    bool stopped_at_limit;      /* the case has stopped at its own depth limit */
    bool was_denied_stack_room; /* stack_has_room has said no */
    unsigned open_segments;     /* how many calls of call_on_stack have not returned yet */
    bool segment_overflowed;
    /* Receives each event of a call trace. */
    void (*trace_sink)(enum trace_kind kind, const void *frame, int line, const char *format,
                       va_list values);
};

extern struct case_state case_state;

#endif
