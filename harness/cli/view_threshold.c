/* Verdicts in plain words, and the frames that make up a level. */
#include "cli/views.h"

#include <string.h>

static size_t size_of_deepest_stack(const struct record *record) {
    size_t own = record->threshold.own_stack_bytes;
    return own == NONE ? record->stack_limit_bytes : own;
}

static struct text usage_text(const struct record *record) {
    return text_of("using %s of %s%s", size_text((double)record->peak_stack_bytes).chars,
                   record->threshold.own_stack_bytes == NONE ? "" : "a thread's ",
                   stack_text(size_of_deepest_stack(record)).chars);
}

struct text verdict_text(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    struct text overflow = count_text(threshold->overflows_at);
    switch (threshold->verdict) {
    case VERDICT_FITS:
        return text_of("fits up to n = %s, %s", count_text(threshold->completes_at).chars,
                       usage_text(record).chars);
    case VERDICT_REFUSES:
        return text_of("refuses at %s, %s", count_text(threshold->refuses_at).chars,
                       usage_text(record).chars);
    case VERDICT_OVERFLOWS:
        if (threshold->overflows_at == NONE)
            return text_of("overflows as it is");
        if (record->status == STATUS_TOO_SLOW)
            return text_of("overflows at %s or sooner", overflow.chars);
        if (threshold->safe_limit == NONE || !threshold->safe_limit)
            return text_of("overflows at %s", overflow.chars);
        return text_of("overflows at %s; a limit of %s would be safe", overflow.chars,
                       count_text(threshold->safe_limit).chars);
    default:
        return threshold->completes_at == NONE ? text_of("inconclusive")
                                               : text_of("inconclusive; completes at %s",
                                                         count_text(threshold->completes_at).chars);
    }
}

static void add_clause(struct text *note, struct text clause) {
    *note = text_of("%s%s%s", note->chars, *note->chars ? "; " : "", clause.chars);
}

struct text note_text(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    struct text note = {""};
    if (is_fault(record->status))
        return status_text(record);
    if (threshold->verdict == VERDICT_REFUSES)
        add_clause(&note, text_of("tried up to n = %s", count_text(threshold->tried_to).chars));
    else if (threshold->refuses_at != NONE)
        add_clause(&note, text_of("refuses at %s%s", count_text(threshold->refuses_at).chars,
                                  threshold->overflows_at == NONE ? "" : ", yet still overflows"));
    for (size_t i = 0; i < MOST_WARNINGS && threshold->warnings[i]; i++)
        add_clause(&note, text_of("%s", threshold->warnings[i]));
    if (threshold->estimated_at != NONE)
        add_clause(&note, text_of("the boundary is estimated at about %s",
                                  count_text(threshold->estimated_at).chars));
    if (record->cause)
        add_clause(&note,
                   text_of(threshold->verdict == VERDICT_REFUSES ? "\"%s\"" : "%s", record->cause));
    return note;
}

struct text cycle_size_text(struct cycle cycle) {
    unsigned long bytes = 0;
    for (size_t i = 0; i < cycle.count; i++) {
        if (cycle.items[i].bytes == NONE)
            return text_of("an unknown number of bytes");
        bytes += cycle.items[i].bytes;
    }
    return text_of("%s B", count_text(bytes).chars);
}

struct text owner_of_cycle(const struct record *record) {
    return record->threshold.process ? text_of("%s", record->threshold.process)
                                     : case_text(record->name);
}

enum { WIDEST = 56 };

static struct text last_part_of(const char *text) {
    size_t length = strlen(text);
    return length > WIDEST ? text_of("..%s", text + length - WIDEST + 2) : text_of("%s", text);
}

struct text short_name(const char *name) {
    enum { DEEPEST_KEPT = 4 };
    struct text text = text_of("%s", name);
    for (int kept = DEEPEST_KEPT; kept >= 0 && strlen(text.chars) > WIDEST; kept--) {
        char *end = text.chars;
        int depth = 0;
        for (const char *c = name; *c && end < text.chars + sizeof text.chars - 4; c++) {
            depth -= strchr(">)", *c) && depth > 0;
            if (depth <= kept)
                *end++ = *c;
            if (strchr("<(", *c) && depth++ == kept && !strchr(">)", c[1]))
                end = stpcpy(end, "..");
        }
        *end = '\0';
    }
    return last_part_of(text.chars);
}

void view_cycle(struct cycle cycle, bool markdown) {
    struct table table = TABLE(">bytes", "function", "calls the next at");
    for (const struct frame *frame = cycle.items; frame < cycle.items + cycle.count; frame++) {
        table_cell(&table, TONE_PLAIN, "%s",
                   frame->inlined         ? "inlined"
                   : frame->bytes != NONE ? count_text(frame->bytes).chars
                   : frame->module        ? "?"
                                          : "");
        table_cell(&table, TONE_PLAIN, "%s", short_name(frame->function ?: "?").chars);
        if (frame->file && frame->line != NONE)
            table_cell(&table, TONE_PLAIN, "%s:%lu", last_part_of(frame->file).chars, frame->line);
        else if (frame->module)
            table_cell(&table, TONE_PLAIN, "%s+%#lx", frame->module, frame->offset);
        else
            table_cell(&table, TONE_PLAIN, "?");
    }
    (markdown ? table_print_markdown : table_print)(&table);
}

void view_cycles(struct records records) {
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        struct cycle cycle = each->threshold.cycle;
        if (!cycle.count || is_safe(each->threshold.verdict) ||
            (each > records.items && case_order(each[-1].name, each->name) == 0 &&
             same_cycle(each[-1].threshold.cycle, cycle)))
            continue;
        putchar('\n');
        if (!cycle.items[0].module && cycle.items[0].bytes == NONE)
            print_line(false, "One level of %s, outermost first:", owner_of_cycle(each).chars);
        else if (each->threshold.cycle_levels == NONE)
            print_line(false,
                       "One level of %s takes %s, outermost first:", owner_of_cycle(each).chars,
                       cycle_size_text(cycle).chars);
        else
            print_line(false,
                       "%lu levels of %s share %s, as when the compiler has inlined several into "
                       "one frame:",
                       each->threshold.cycle_levels, owner_of_cycle(each).chars,
                       cycle_size_text(cycle).chars);
        view_cycle(cycle, false);
    }
}

void add_verdict(struct table *table, const struct record *record) {
    enum verdict verdict = record->threshold.verdict;
    table_cell(table, TONE_PLAIN, "%s", stack_text(record->stack_limit_bytes).chars);
    table_cell(table,
               is_safe(verdict)               ? TONE_GOOD
               : verdict == VERDICT_OVERFLOWS ? TONE_BAD
                                              : TONE_NOTABLE,
               "%s", verdict_text(record).chars);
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
        table_cell(&table, is_fault(each->status) ? TONE_BAD : TONE_PLAIN, "%s",
                   note_text(each).chars);
        has_safe_program |= each->name.kind == SUBJECT_PROGRAM && is_safe(verdict);
    }
    table_print(&table);
    view_cycles(records);
    if (has_safe_program)
        puts("\nA verdict holds for this shape of input. `recbench explore` looks for others.");
}
