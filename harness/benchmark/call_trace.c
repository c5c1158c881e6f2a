/* Runs the traced copy of a case, reads the events that it wrote, and works out how they nest. */
#include "benchmark/call_trace.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Reads a decimal number, and moves `*text` past it. */
static unsigned long take_number(char **text) {
    return strtoul(*text, text, 10);
}

/* An event is written as "KIND SOURCE_LINE FRAME_OFFSET ON_HEAP TEXT". */
static struct call_trace_line parse_event(char *event) {
    struct call_trace_line line = {0};
    line.kind = (enum call_event)take_number(&event);
    line.source_line = take_number(&event);
    line.frame_offset = take_number(&event);
    line.on_heap = take_number(&event) != 0;
    if (*event == ' ')
        event++;
    line.text = event;
    return line;
}

/* The worker has written at most `most_lines` events, each ending with a NUL. Returns what follows
 * the last event. That is the value if the run finished, and may be half an event if it did not. */
static const char *parse_events(struct call_trace *trace, struct bytes output,
                                unsigned long most_lines) {
    size_t start = 0;
    while (trace->count < most_lines) {
        size_t end = start + strlen(output.data + start);
        /* The NUL at output.length was added by the reader, and ends no event. */
        if (end >= output.length)
            break;
        trace->lines[trace->count] = parse_event(output.data + start);
        trace->count++;
        start = end + 1;
    }
    return output.data + start;
}

/* Sets each line's `depth`, and each return's `call_text`.
 *
 * If the trace has returns, they give the depth, even among inlined calls that share a frame. A
 * strategy of tail calls traces no returns. There, a call is nested in an earlier one only if its
 * frame really lies deeper in the stack. */
static void work_out_nesting(struct call_trace *trace) {
    bool has_returns = trace->events[EVENT_RETURN] > 0;
    /* The positions of the `depth` calls that have not ended, outermost first. */
    size_t *open_calls = resize(NULL, trace->count, sizeof *open_calls);
    size_t depth = 0;
    for (size_t i = 0; i < trace->count; i++) {
        struct call_trace_line *line = &trace->lines[i];
        if (line->kind == EVENT_RETURN && depth > 0) {
            depth--;
            line->call_text = trace->lines[open_calls[depth]].text;
        }
        if (line->kind == EVENT_CALL && !has_returns) {
            while (depth > 0 &&
                   trace->lines[open_calls[depth - 1]].frame_offset >= line->frame_offset)
                depth--;
        }
        line->depth = depth;
        if (line->kind == EVENT_CALL) {
            open_calls[depth] = i;
            depth++;
        }
    }
    free(open_calls);
}

static void mark_repeated_calls(struct call_trace *trace) {
    struct names earlier_calls = {0};
    for (size_t i = 0; i < trace->count; i++) {
        struct call_trace_line *line = &trace->lines[i];
        if (line->kind != EVENT_CALL)
            continue;
        line->repeated = names_contain(earlier_calls, line->text);
        if (!line->repeated)
            APPEND(earlier_calls, line->text);
    }
    names_free(&earlier_calls);
}

struct call_trace call_trace_run(const struct catalog *catalog, const struct built_case *item,
                                 unsigned long n, struct limits limits, unsigned long most_lines) {
    struct job job = job_for(item, n, limits);
    job.call_trace_lines = most_lines;
    job.print_value = true;

    struct case_subject *subject = case_open(catalog, item);
    struct outcome outcome;
    struct bytes output;
    struct observation run = case_call(subject, job, &outcome, &output);
    subject->subject.close(&subject->subject);

    struct call_trace trace = {.run = run, .storage = output.data};
    memcpy(trace.events, outcome.call_events, sizeof trace.events);
    trace.lines = resize(NULL, most_lines, sizeof *trace.lines);
    const char *after_events = parse_events(&trace, output, most_lines);
    if (run.status == STATUS_OK)
        trace.value = after_events;
    work_out_nesting(&trace);
    mark_repeated_calls(&trace);
    return trace;
}

void call_trace_free(struct call_trace *trace) {
    free(trace->lines);
    free(trace->storage);
}
