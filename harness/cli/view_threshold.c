/* Verdicts in plain words, and the frames that make up a level. */
#include "base/memory.h"
#include "cli/views.h"

#include <stdlib.h>
#include <string.h>

static const char *usage_text(const struct record *record) {
    return permanent_text("using %s of %s%s", size_text((double)record->threshold.peak_stack_bytes),
                          record->threshold.own_stack_bytes == NONE ? "" : "a thread's ",
                          stack_text(size_of_deepest_stack(record)));
}

const char *verdict_text(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    const char *overflow = count_text(threshold->overflows_at);
    switch (threshold->verdict) {
    case VERDICT_FITS:
        return permanent_text("fits up to n = %s, %s", count_text(threshold->completes_at),
                              usage_text(record));
    case VERDICT_REFUSES:
        return permanent_text("refuses at %s, %s", count_text(threshold->refuses_at),
                              usage_text(record));
    case VERDICT_OVERFLOWS:
        if (threshold->overflows_at == NONE)
            return "overflows as it is";
        if (threshold->or_sooner)
            overflow = permanent_text("%s or sooner", overflow);
        if (threshold->safe_limit == NONE || !threshold->safe_limit)
            return permanent_text("overflows at %s", overflow);
        return permanent_text("overflows at %s; a limit of %s would be safe", overflow,
                              count_text(threshold->safe_limit));
    default:
        return threshold->completes_at == NONE
                   ? "inconclusive"
                   : permanent_text("inconclusive; completes at %s",
                                    count_text(threshold->completes_at));
    }
}

static void add_clause(const char **note, const char *clause) {
    *note = permanent_text("%s%s%s", *note, **note ? "; " : "", clause);
}

const char *note_text(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    const char *note = "";
    if (is_fault(record->status))
        return status_text(record);
    if (threshold->verdict == VERDICT_REFUSES)
        add_clause(&note, permanent_text("tried up to n = %s", count_text(threshold->tried_to)));
    else if (threshold->refuses_at != NONE)
        add_clause(&note,
                   permanent_text("refuses at %s%s", count_text(threshold->refuses_at),
                                  threshold->overflows_at == NONE ? "" : ", yet still overflows"));
    for (size_t i = 0; i < MOST_WARNINGS && threshold->warnings[i]; i++)
        add_clause(&note, permanent_text("%s", threshold->warnings[i]));
    if (threshold->estimated_at != NONE)
        add_clause(&note, permanent_text("the boundary is estimated at about %s",
                                         count_text(threshold->estimated_at)));
    if (record->cause)
        add_clause(&note, permanent_text(threshold->verdict == VERDICT_REFUSES ? "\"%s\"" : "%s",
                                         record->cause));
    return note;
}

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

enum { WIDEST = 56 };

static const char *last_part_of(const char *text) {
    size_t length = strlen(text);
    return length > WIDEST ? permanent_text("..%s", text + length - WIDEST + 2)
                           : permanent_text("%s", text);
}

/* Replaces what is nested more than `kept_depth` deep in <> and () with two dots. */
static const char *without_deep_nesting(const char *name, int kept_depth) {
    /* At worst, two dots follow every character. */
    char *shortened = resize(NULL, 3 * strlen(name) + 1, 1);
    char *end = shortened;
    int depth = 0;
    for (const char *c = name; *c; c++) {
        if (strchr(">)", *c) && depth > 0)
            depth--;
        if (depth <= kept_depth)
            *end++ = *c;
        if (strchr("<(", *c)) {
            if (depth == kept_depth && !strchr(">)", c[1]))
                end = stpcpy(end, "..");
            depth++;
        }
    }
    *end = '\0';
    const char *result = permanent_text("%s", shortened);
    free(shortened);
    return result;
}

const char *short_name(const char *name) {
    enum { DEEPEST_KEPT = 4 };
    const char *shortened = name;
    for (int kept = DEEPEST_KEPT; kept >= 0 && strlen(shortened) > WIDEST; kept--)
        shortened = without_deep_nesting(name, kept);
    return last_part_of(shortened);
}

void view_cycle(struct cycle cycle, bool markdown) {
    struct table table = TABLE(">bytes", "function", "calls the next at");
    for (const struct frame *frame = cycle.items; frame < cycle.items + cycle.count; frame++) {
        table_cell(&table, TONE_PLAIN, "%s",
                   frame->inlined         ? "inlined"
                   : frame->bytes != NONE ? count_text(frame->bytes)
                   : frame->module        ? "?"
                                          : "");
        table_cell(&table, TONE_PLAIN, "%s", short_name(frame->function ?: "?"));
        if (frame->file && frame->line != NONE)
            table_cell(&table, TONE_PLAIN, "%s:%lu", last_part_of(frame->file), frame->line);
        else if (frame->module)
            table_cell(&table, TONE_PLAIN, "%s+%#lx", frame->module, frame->offset);
        else
            table_cell(&table, TONE_PLAIN, "?");
    }
    (markdown ? table_print_markdown : table_print)(&table);
}

void view_cycles(struct records records) {
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        struct cycle cycle = record_cycle(each);
        bool is_threshold = each->measure == MEASURE_THRESHOLD;
        if (!cycle.count || (is_threshold && is_safe(each->threshold.verdict)))
            continue;
        bool was_just_shown = each > records.items && case_order(each[-1].name, each->name) == 0 &&
                              same_cycle(record_cycle(&each[-1]), cycle);
        if (was_just_shown)
            continue;
        putchar('\n');
        if (!cycle.items[0].module && cycle.items[0].bytes == NONE)
            print_line(false, "One level of %s, outermost first:", owner_of_cycle(each));
        else if (!is_threshold || each->threshold.cycle_levels == NONE)
            print_line(false, "One level of %s takes %s, outermost first:", owner_of_cycle(each),
                       cycle_size_text(cycle));
        else
            print_line(false,
                       "%lu levels of %s share %s, as when the compiler has inlined several into "
                       "one frame:",
                       each->threshold.cycle_levels, owner_of_cycle(each), cycle_size_text(cycle));
        view_cycle(cycle, false);
    }
}

void add_verdict(struct table *table, const struct record *record) {
    enum verdict verdict = record->threshold.verdict;
    table_cell(table, TONE_PLAIN, "%s", stack_text(record->stack_limit_bytes));
    table_cell(table,
               is_safe(verdict)               ? TONE_GOOD
               : verdict == VERDICT_OVERFLOWS ? TONE_BAD
                                              : TONE_NOTABLE,
               "%s", verdict_text(record));
}

void view_threshold(struct records records) {
    struct table table = table_of_subjects(records);
    table_column(&table, ">stack");
    table_column(&table, "verdict");
    table_column(&table, "note");
    bool has_safe_program = false;
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        enum verdict verdict = each->threshold.verdict;
        add_subject(&table, each->name);
        add_verdict(&table, each);
        table_cell(&table, is_fault(each->status) ? TONE_BAD : TONE_PLAIN, "%s", note_text(each));
        has_safe_program |= each->name.kind == SUBJECT_PROGRAM && is_safe(verdict);
    }
    table_print(&table);
    view_cycles(records);
    if (has_safe_program)
        puts("\nA verdict holds for this shape of input. `recbench explore` looks for others.");
}
