#include "benchmark/call_trace.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Where returns are traced, they give the depth, even among inlined calls that share a frame.
 * Tail calls have none, so there a call nests only if its frame is really deeper. */
static void nest(struct call_trace *trace) {
    bool has_returns = trace->events[EVENT_RETURN] > 0;
    size_t *open = resize(NULL, trace->count, sizeof *open), depth = 0;
    struct names calls_seen = {0};
    for (size_t i = 0; i < trace->count; i++) {
        struct call_trace_line *line = &trace->lines[i];
        if (line->kind == EVENT_RETURN && depth)
            line->call_text = trace->lines[open[--depth]].text;
        while (line->kind == EVENT_CALL && !has_returns && depth &&
               trace->lines[open[depth - 1]].frame_offset >= line->frame_offset)
            depth--;
        line->depth = depth;
        if (line->kind == EVENT_CALL) {
            open[depth++] = i;
            size_t distinct = calls_seen.count;
            names_add(&calls_seen, line->text);
            line->repeated = calls_seen.count == distinct;
        }
    }
    names_free(&calls_seen);
    free(open);
}

struct call_trace call_trace_run(const struct catalog *catalog, const struct built_case *item,
                                 unsigned long n, struct limits limits, unsigned long most_lines) {
    struct job job = job_for(item, n, limits);
    job.call_trace_lines = most_lines;
    job.print_value = true;
    struct case_subject *subject = case_open(catalog, item);
    struct outcome outcome;
    struct bytes output;
    struct call_trace trace = {.run = case_call(subject, job, &outcome, &output),
                               .lines = resize(NULL, most_lines, sizeof *trace.lines)};
    subject->subject.close(&subject->subject);
    memcpy(trace.events, outcome.call_events, sizeof trace.events);

    /* Each event ends with a NUL. What follows the last is the value, or half an event. */
    char *event = trace.storage = output.data;
    for (; event + strlen(event) < output.data + output.length && trace.count < most_lines;
         event += strlen(event) + 1) {
        struct call_trace_line *line = &trace.lines[trace.count++];
        char *rest;
        *line = (struct call_trace_line){.kind = (enum call_event)strtol(event, &rest, 10)};
        line->source_line = strtoul(rest, &rest, 10);
        line->frame_offset = strtoul(rest, &rest, 10);
        line->on_heap = strtoul(rest, &rest, 10);
        line->text = rest + (*rest == ' ');
    }
    trace.value = trace.run.status == STATUS_OK ? event : NULL;
    nest(&trace);
    return trace;
}

void call_trace_free(struct call_trace *trace) {
    free(trace->lines);
    free(trace->storage);
}
