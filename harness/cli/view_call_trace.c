#include "cli/views.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_INDENT = 30, LONGEST_NUMBER = 24, DIGITS_KEPT = 8 };

static void print_abridged(const char *text) {
    while (*text) {
        size_t digits = strspn(text, "0123456789");
        if (digits > LONGEST_NUMBER)
            printf("%.*s...(%zu digits)", DIGITS_KEPT, text, digits);
        else if (digits)
            fwrite(text, 1, digits, stdout);
        else
            putchar(iscntrl((unsigned char)*text) ? ' ' : *text);
        text += digits ? digits : 1;
    }
}

static void print_event(const struct call_trace_line *line) {
    size_t indent = line->depth < DEEPEST_INDENT ? line->depth : DEEPEST_INDENT;
    printf("%7s  %*s", permanent_text("-%zu", line->frame_offset) + !line->frame_offset,
           2 * (int)indent, "");
    if (indent < line->depth)
        printf("[depth %zu] ", line->depth);
    if (line->kind == EVENT_RETURN) {
        print_abridged(line->call_text ? line->call_text : "it");
        fputs(" = ", stdout);
    }
    print_abridged(line->text);
    puts(line->repeated ? "  (again)" : "");
}

static const char *plural(unsigned long count) {
    return count == 1 ? "" : "s";
}

static void print_totals(const struct call_trace *trace) {
    const unsigned long *events = trace->events;
    unsigned long steps =
        events[EVENT_STEP] + events[EVENT_PUSH] + events[EVENT_POP] + events[EVENT_REPLACE];
    unsigned long total = events[EVENT_CALL] + events[EVENT_RETURN] + steps;
    unsigned long calls = 0, repeats = 0, frames = 0;
    size_t deepest = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const struct call_trace_line *line = &trace->lines[i];
        calls += line->kind == EVENT_CALL;
        if (!calls)
            continue;
        frames += !frames || line->frame_offset > deepest;
        deepest = line->frame_offset > deepest ? line->frame_offset : deepest;
        repeats += line->repeated;
    }
    if (total > trace->count)
        printf("Cut at %s of %s lines; --limit shows more.\n", count_text(trace->count),
               count_text(total));
    if (calls < events[EVENT_CALL])
        printf("%s calls in all. Shown: ", count_text(events[EVENT_CALL]));
    if (calls)
        printf("%s call%s, %s repeated, %s frame%s deep%s.\n", count_text(calls), plural(calls),
               count_text(repeats), count_text(frames), plural(frames),
               frames == 1 && calls > 1 ? ": one frame is reused" : "");
    else
        printf("%s step%s.\n", count_text(steps), plural(steps));
}

void view_call_trace(struct case_name name, unsigned long n, const struct call_trace *trace) {
    printf("%7s  %s %s %s\n", "frame", name.function, name.strategy, name.build);
    for (size_t i = 0; i < trace->count; i++)
        print_event(&trace->lines[i]);
    putchar('\n');
    if (trace->value) {
        printf("%s(%lu) = ", name.function, n);
        print_abridged(trace->value);
        putchar('\n');
    }
    print_totals(trace);
    puts("Frames are bytes from the stack's top, in a traced copy of the code; inlined calls share "
         "one.");
}
