#include "measure/trace.h"

#include "base/fail.h"
#include "run/run.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Where returns are traced, they give the depth, even among inlined calls that share a frame.
 * Tail calls have none, so there a call nests only if its frame is really deeper. */
static void nest(struct trace *trace) {
    bool has_returns = trace->outcome.trace_events[TRACED_RETURN] > 0;
    size_t *open = resize(NULL, trace->count, sizeof *open), depth = 0;
    json_t *calls_seen = json_object();
    for (size_t i = 0; i < trace->count; i++) {
        struct trace_line *line = &trace->lines[i];
        if (line->kind == TRACED_RETURN && depth)
            line->call_text = trace->lines[open[--depth]].text;
        while (line->kind == TRACED_CALL && !has_returns && depth &&
               trace->lines[open[depth - 1]].frame_offset >= line->frame_offset)
            depth--;
        line->depth = depth;
        if (line->kind == TRACED_CALL) {
            open[depth++] = i;
            line->repeated = json_object_get(calls_seen, line->text) != NULL;
            json_object_set_new(calls_seen, line->text, json_true());
        }
    }
    json_decref(calls_seen);
    free(open);
}

struct trace trace_run(const struct implementation *traced, unsigned long n, struct limits limits,
                       unsigned long most_lines) {
    struct job job = job_for(traced, n, limits);
    job.trace_lines = most_lines;
    job.print_value = true;
    struct trace trace = {.lines = resize(NULL, most_lines, sizeof *trace.lines)};
    size_t length;
    trace.outcome = run_with_output(job, &trace.storage, &length);

    /* Each event ends with a NUL. What follows the last is the value, or half an event. */
    char *event = trace.storage;
    for (; event + strlen(event) < trace.storage + length && trace.count < most_lines;
         event += strlen(event) + 1) {
        struct trace_line *line = &trace.lines[trace.count++];
        char *rest;
        *line = (struct trace_line){.kind = (enum trace_kind)strtol(event, &rest, 10)};
        line->frame_offset = strtoul(rest, &rest, 10);
        line->text = rest + (*rest == ' ');
    }
    trace.value = trace.outcome.status == RUN_OK ? event : NULL;
    nest(&trace);
    return trace;
}

void trace_free(struct trace *trace) {
    free(trace->lines);
    free(trace->storage);
}
