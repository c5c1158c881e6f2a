/* The worker's side of the calls in impl.h: what a case is told, and what it has said. */
#ifndef RECBENCH_BENCHMARK_WORKER_CASE_STATE_H
#define RECBENCH_BENCHMARK_WORKER_CASE_STATE_H

#include "impl.h"

struct case_state {
    void *input;
    uintptr_t stack_floor, segment_top;
    size_t least_room; /* the narrowest margin by which stack_has_room said yes */
    bool turned_back, was_denied_stack_room;
    unsigned segments; /* how many calls of call_on_stack are open */
    bool segment_overflowed;
    void (*trace_sink)(enum trace_kind kind, const void *frame, int line, const char *format,
                       va_list values);
};

extern struct case_state case_state;

#endif
