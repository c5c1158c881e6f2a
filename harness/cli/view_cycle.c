/* Prints a cycle: the stack frames that a recursion repeats at each level. */
#include "base/memory.h"
#include "cli/views.h"

const char *cycle_size_text(struct cycle cycle) {
    unsigned long bytes = 0;
    for (size_t i = 0; i < cycle.count; i++) {
        if (cycle.items[i].bytes == NONE)
            return "an unknown number of bytes";
        bytes += cycle.items[i].bytes;
    }
    return permanent_text("%s B", count_text(bytes));
}

const char *owner_of_cycle(const struct record *record) {
    const char *process = record_process(record);
    return process ? process : case_text(record->name);
}

/* A frame with no module was named by a language runtime, and has no size to find. */
static const char *frame_size_text(const struct frame *frame) {
    if (frame->inlined)
        return "inlined";
    if (frame->bytes != NONE)
        return count_text(frame->bytes);
    return frame->module ? "?" : "";
}

static const char *call_site_text(const struct frame *frame) {
    if (frame->file && frame->line != NONE)
        return permanent_text("%s:%lu", last_part_of(frame->file), frame->line);
    if (frame->module)
        return permanent_text("%s+%#lx", frame->module, frame->offset);
    return "?";
}

void view_cycle(struct cycle cycle, bool markdown) {
    struct table table = TABLE(">bytes", "function", "calls the next at");
    for (size_t i = 0; i < cycle.count; i++) {
        const struct frame *frame = &cycle.items[i];
        if (is_listed_earlier(cycle, i))
            continue;
        const char *function = frame->function ? frame->function : "?";
        size_t times = times_in_cycle(cycle, i);
        if (times > 1)
            table_cell(&table, TONE_PLAIN, "%s × %zu", frame_size_text(frame), times);
        else
            table_cell(&table, TONE_PLAIN, "%s", frame_size_text(frame));
        table_cell(&table, TONE_PLAIN, "%s", short_name(function));
        table_cell(&table, TONE_PLAIN, "%s", call_site_text(frame));
    }
    if (markdown)
        table_print_markdown(&table);
    else
        table_print(&table);
}

/* The record's cycle must not be empty. */
static const char *cycle_heading(const struct record *record) {
    struct cycle cycle = record_cycle(record);
    const char *owner = owner_of_cycle(record);
    bool is_named_by_runtime = !cycle.items[0].module && cycle.items[0].bytes == NONE;
    if (is_named_by_runtime)
        return permanent_text("One level of %s, outermost first:", owner);
    if (record->measure == MEASURE_THRESHOLD && record->threshold.cycle_levels != NONE)
        return permanent_text(
            "%lu levels of %s share %s, as when the compiler has inlined several into one frame:",
            record->threshold.cycle_levels, owner, cycle_size_text(cycle));
    return permanent_text("One level of %s takes %s, outermost first:", owner,
                          cycle_size_text(cycle));
}

static bool has_cycle_to_show(const struct record *record) {
    if (record->measure == MEASURE_THRESHOLD && is_safe(record->threshold.verdict))
        return false;
    return record_cycle(record).count > 0;
}

static bool same_subject_and_cycle(const struct record *a, const struct record *b) {
    return case_order(a->name, b->name) == 0 && same_cycle(record_cycle(a), record_cycle(b));
}

void view_cycles(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (!has_cycle_to_show(record))
            continue;
        if (i > 0 && same_subject_and_cycle(&records.items[i - 1], record))
            continue;
        const bool markdown = false;
        putchar('\n');
        print_line(markdown, "%s", cycle_heading(record));
        view_cycle(record_cycle(record), markdown);
    }
}
