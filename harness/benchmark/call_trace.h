/* A call trace is the list of calls, returns and other events of one run, as `recbench trace` shows
 * it. It comes from the traced copy of a case, which is compiled to report those events. */
#ifndef RECBENCH_BENCHMARK_CALL_TRACE_H
#define RECBENCH_BENCHMARK_CALL_TRACE_H

#include "benchmark/case_subject.h"

struct call_trace_line {
    enum call_event kind;
    size_t frame_offset; /* how many bytes below the top of the stack its frame lies */
    size_t depth;        /* how many calls it is nested in */
    unsigned long source_line;
    bool on_heap;  /* its frame is on a stack that the case gave to call_on_stack */
    bool repeated; /* it is a call that an earlier line made too */
    const char *text;
    const char *call_text; /* for a return, the text of the call that it ends */
};

struct call_trace {
    struct observation run;
    unsigned long events[CALL_EVENTS]; /* the number of each kind, including those with no line */
    struct call_trace_line *lines;
    size_t count;
    const char *value; /* in decimal, or NULL if the run did not finish */
    char *storage;     /* the value and the texts of the lines point into this */
};

/* Runs the case at n, and keeps its first `most_lines` events. The caller passes the result to
 * call_trace_free, which also frees its texts. */
struct call_trace call_trace_run(const struct catalog *catalog, const struct built_case *item,
                                 unsigned long n, struct limits limits, unsigned long most_lines);
void call_trace_free(struct call_trace *trace);

#endif
