/* Runs the traced copy of a case, and works out how its events nest. */
#ifndef RECBENCH_BENCHMARK_CALL_TRACE_H
#define RECBENCH_BENCHMARK_CALL_TRACE_H

#include "benchmark/case_subject.h"

struct call_trace_line {
    enum call_event kind;
    size_t frame_offset; /* bytes below the top of the stack */
    size_t depth;
    unsigned long source_line;
    bool on_heap;  /* its frame is on a stack that the case declared */
    bool repeated; /* a call that an earlier line made too */
    const char *text;
    const char *call_text; /* for a return, the call that it ends */
};

struct call_trace {
    struct observation run;
    unsigned long events[CALL_EVENTS]; /* how many there were, shown or not */
    struct call_trace_line *lines;
    size_t count;
    const char *value; /* in decimal, if the run finished */
    char *storage;
};

struct call_trace call_trace_run(const struct catalog *catalog, const struct built_case *item,
                                 unsigned long n, struct limits limits, unsigned long most_lines);
void call_trace_free(struct call_trace *trace);

#endif
