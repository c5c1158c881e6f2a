/* The output of `trace`: a line for each call, return or step, indented by depth, and the totals.
 */
#include "cli/views.h"

#include <ctype.h>
#include <string.h>

enum {
    FRAME_COLUMN_WIDTH = 7,
    SPACES_PER_LEVEL = 2,
    /* A deeper line would run off the screen, so it states its depth instead. */
    DEEPEST_INDENT = 30,
    /* A value can have millions of digits. One longer than this is cut to its first few. */
    LONGEST_NUMBER = 24,
    DIGITS_KEPT = 8,
};

/* Prints text from a case, with long numbers cut short and control characters as spaces. */
static void print_abridged(const char *text) {
    while (*text) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0) {
            putchar(iscntrl((unsigned char)*text) ? ' ' : *text);
            text++;
            continue;
        }
        if (digits > LONGEST_NUMBER)
            printf("%.*s...(%zu digits)", DIGITS_KEPT, text, digits);
        else
            printf("%.*s", (int)digits, text);
        text += digits;
    }
}

static void print_event(const struct call_trace_line *line) {
    /* The stack grows downwards, so a frame's offset from the top is shown as negative. */
    const char *offset = line->frame_offset > 0 ? permanent_text("-%zu", line->frame_offset) : "0";
    bool is_too_deep = line->depth > DEEPEST_INDENT;
    int levels = is_too_deep ? DEEPEST_INDENT : (int)line->depth;
    printf("%*s  %*s", FRAME_COLUMN_WIDTH, offset, SPACES_PER_LEVEL * levels, "");
    if (is_too_deep)
        printf("[depth %zu] ", line->depth);

    if (line->kind == EVENT_RETURN) {
        print_abridged(line->call_text ?: "it");
        fputs(" = ", stdout);
    }
    print_abridged(line->text);
    if (line->repeated)
        fputs("  (again)", stdout);
    putchar('\n');
}

/* These totals cover only the lines that are shown, from the first call on. */
struct shown_totals {
    unsigned long calls, repeated_calls, frames_deep;
};

static struct shown_totals count_shown(const struct call_trace *trace) {
    struct shown_totals totals = {0};
    size_t deepest_offset = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const struct call_trace_line *line = &trace->lines[i];
        if (line->kind == EVENT_CALL)
            totals.calls++;
        if (totals.calls == 0)
            continue;
        if (line->repeated)
            totals.repeated_calls++;
        /* Frames are counted by their offsets, because a call that became a jump adds none. */
        if (totals.frames_deep == 0 || line->frame_offset > deepest_offset) {
            totals.frames_deep++;
            deepest_offset = line->frame_offset;
        }
    }
    return totals;
}

static void print_totals(const struct call_trace *trace) {
    const unsigned long *events = trace->events;
    unsigned long steps =
        events[EVENT_STEP] + events[EVENT_PUSH] + events[EVENT_POP] + events[EVENT_REPLACE];
    unsigned long all_events = events[EVENT_CALL] + events[EVENT_RETURN] + steps;
    if (all_events > trace->count)
        printf("Cut at %s of %s lines; --limit shows more.\n", count_text(trace->count),
               count_text(all_events));

    struct shown_totals shown = count_shown(trace);
    if (shown.calls < events[EVENT_CALL])
        printf("%s calls in all. Shown: ", count_text(events[EVENT_CALL]));
    if (shown.calls == 0) {
        printf("%s.\n", counted_noun(steps, "step"));
        return;
    }
    bool reuses_one_frame = shown.frames_deep == 1 && shown.calls > 1;
    printf("%s, %s repeated, %s deep%s.\n", counted_noun(shown.calls, "call"),
           count_text(shown.repeated_calls), counted_noun(shown.frames_deep, "frame"),
           reuses_one_frame ? ": one frame is reused" : "");
}

void view_call_trace(struct case_name name, unsigned long n, const struct call_trace *trace) {
    printf("%*s  %s %s %s\n", FRAME_COLUMN_WIDTH, "frame", name.function, name.strategy,
           name.build);
    for (size_t i = 0; i < trace->count; i++)
        print_event(&trace->lines[i]);
    putchar('\n');
    if (trace->value) {
        printf("%s(%lu) = ", name.function, n);
        print_abridged(trace->value);
        putchar('\n');
    }
    print_totals(trace);
    puts("The frame column is the distance from the top of the stack, in bytes.");
    puts("Tracing can make frames larger, and a call that was inlined shares its caller's frame.");
}
