/* Runs the traced copy of a case, and works out how its events nest. */
#ifndef RECBENCH_TRACE_H
#define RECBENCH_TRACE_H

#include "benchmark/case_subject.h"

struct trace_line {
    enum trace_event kind;
    size_t frame_offset; /* bytes below the top of the stack */
    size_t depth;
    unsigned long source_line;
    bool on_heap;  /* its frame is on a stack that the case declared */
    bool repeated; /* a call that an earlier line made too */
    const char *text;
    const char *call_text; /* for a return, the call that it ends */
};

struct trace {
    struct observation run;
    unsigned long events[TRACE_EVENTS]; /* how many there were, shown or not */
    struct trace_line *lines;
    size_t count;
    const char *value; /* in decimal, if the run finished */
    char *storage;
};

struct trace trace_run(const struct catalog *catalog, const struct built_case *item,
                       unsigned long n, struct limits limits, unsigned long most_lines);
void trace_free(struct trace *trace);

#endif
