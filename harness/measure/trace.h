/* Runs the traced copy of a case, and works out how its events nest. */
#ifndef RECBENCH_TRACE_H
#define RECBENCH_TRACE_H

#include "impl.h"
#include "run/job.h"

struct trace_line {
    enum trace_kind kind;
    size_t frame_offset; /* bytes below the top of the stack */
    size_t depth;
    bool repeated; /* a call that an earlier line made too */
    const char *text;
    const char *call_text; /* for a return, the call that it ends */
};

struct trace {
    struct outcome outcome;
    struct trace_line *lines;
    size_t count;
    const char *value; /* in decimal, if the run finished */
    char *storage;
};

struct trace trace_run(const struct implementation *traced, unsigned long n, struct limits limits,
                       unsigned long most_lines);
void trace_free(struct trace *trace);

#endif
