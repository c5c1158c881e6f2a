#include "benchmark/worker/call_events.h"

#include "benchmark/worker/case_state.h"
#include "benchmark/worker/thread_stack.h"
#include "benchmark/worker/unmeasured_work.h"

static const enum call_event event_of_kind[] = {
    [TRACED_CALL] = EVENT_CALL, [TRACED_RETURN] = EVENT_RETURN, [TRACED_STEP] = EVENT_STEP,
    [TRACED_PUSH] = EVENT_PUSH, [TRACED_POP] = EVENT_POP,       [TRACED_REPLACE] = EVENT_REPLACE,
};

static struct outcome *outcome;
static unsigned long lines_left;

/* Writes "KIND SOURCE_LINE FRAME_OFFSET ON_HEAP TEXT" and a NUL. FRAME_OFFSET is how many bytes the
 * frame lies below the top of its stack. ON_HEAP is 1 if that stack was given to call_on_stack. */
static void record_event(enum trace_kind kind, const void *frame, int line, const char *format,
                         va_list values) {
    enum call_event event = event_of_kind[kind];
    outcome->call_events[event]++;
    if (lines_left == 0)
        return;
    lines_left--;

    bool is_on_segment = case_state.open_segments > 0;
    uintptr_t stack_top = is_on_segment ? case_state.segment_top : thread_stack_entry();
    size_t depth_bytes = stack_top - (uintptr_t)frame;
    FILE *output = job_output();
    fprintf(output, "%d %d %zu %d ", event, line, depth_bytes, is_on_segment);
    gmp_vfprintf(output, format, values);
    fputc('\0', output);
    /* The next call may overflow the stack, and the buffer would then be lost. */
    fflush(output);
}

void call_events_record(const struct job *job, struct outcome *given_outcome) {
    outcome = given_outcome;
    lines_left = job->call_trace_lines;
    case_state.trace_sink = record_event;
}
