/* Prints thresholds: each verdict in plain words, with a note on what else its record holds. */
#include "base/memory.h"
#include "cli/views.h"

static const char *usage_text(const struct record *record) {
    const char *peak = size_text((double)record->threshold.peak_stack_bytes);
    const char *stack = stack_text(size_of_deepest_stack(record));
    if (record->threshold.own_stack_bytes != NONE)
        return permanent_text("using %s of a thread's %s", peak, stack);
    return permanent_text("using %s of %s", peak, stack);
}

static const char *overflow_text(const struct threshold *threshold) {
    /* A sample that overflows by itself has no n. */
    if (threshold->overflows_at == NONE)
        return "overflows as it is";
    const char *text = permanent_text("overflows at %s%s", count_text(threshold->overflows_at),
                                      threshold->or_sooner ? " or sooner" : "");
    if (threshold->safe_limit == NONE || threshold->safe_limit == 0)
        return text;
    return permanent_text("%s; a limit of %s on n would be safe", text,
                          count_text(threshold->safe_limit));
}

const char *verdict_text(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    switch (threshold->verdict) {
    case VERDICT_FITS:
        return permanent_text("fits up to n = %s, %s", count_text(threshold->completes_at),
                              usage_text(record));
    case VERDICT_REFUSES:
        return permanent_text("refuses at %s, %s", count_text(threshold->refuses_at),
                              usage_text(record));
    case VERDICT_OVERFLOWS:
        return overflow_text(threshold);
    default:
        if (threshold->untested)
            return "untested recursion";
        if (threshold->completes_at == NONE)
            return "inconclusive";
        return permanent_text("inconclusive; completes at %s", count_text(threshold->completes_at));
    }
}

/* Returns what the verdict leaves unsaid about the code's own depth limit, or NULL. */
static const char *refusal_clause(const struct threshold *threshold) {
    if (threshold->verdict == VERDICT_REFUSES)
        return permanent_text("tried up to n = %s", count_text(threshold->tried_to));
    if (threshold->refuses_at == NONE)
        return NULL;
    return permanent_text("refuses at %s%s", count_text(threshold->refuses_at),
                          threshold->overflows_at == NONE ? "" : ", yet still overflows");
}

static const char *estimate_clause(const struct threshold *threshold) {
    if (threshold->estimated_at == NONE)
        return NULL;
    return permanent_text("the boundary is estimated at about %s",
                          count_text(threshold->estimated_at));
}

/* The cause of a refusal is the program's own message, so it is put in quotes. */
static const char *cause_clause(const struct record *record) {
    if (record->cause && record->threshold.verdict == VERDICT_REFUSES)
        return permanent_text("\"%s\"", record->cause);
    return record->cause;
}

/* Returns the note with the clause added. A NULL clause adds nothing. */
static const char *with_clause(const char *note, const char *clause) {
    if (!clause)
        return note;
    if (*note == '\0')
        return clause;
    return permanent_text("%s; %s", note, clause);
}

const char *note_text(const struct record *record) {
    if (is_fault(record->status))
        return status_text(record);
    const struct threshold *threshold = &record->threshold;
    const char *note = with_clause("", refusal_clause(threshold));
    for (size_t i = 0; i < MOST_WARNINGS; i++)
        note = with_clause(note, threshold->warnings[i]);
    note = with_clause(note, estimate_clause(threshold));
    return with_clause(note, cause_clause(record));
}

static enum tone tone_of_verdict(enum verdict verdict) {
    if (is_safe(verdict))
        return TONE_GOOD;
    if (verdict == VERDICT_OVERFLOWS)
        return TONE_BAD;
    return TONE_NOTABLE;
}

void add_verdict(struct table *table, const struct record *record) {
    table_cell(table, TONE_PLAIN, "%s", stack_text(record->stack_limit_bytes));
    table_cell(table, tone_of_verdict(record->threshold.verdict), "%s", verdict_text(record));
}

static bool has_safe_program(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->name.kind == SUBJECT_PROGRAM && is_safe(record->threshold.verdict))
            return true;
    }
    return false;
}

void view_threshold(struct records records) {
    struct table table = table_of_subjects(records);
    table_column(&table, ">stack");
    table_column(&table, "verdict");
    table_column(&table, "note");
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        enum tone note_tone = is_fault(record->status) ? TONE_BAD : TONE_PLAIN;
        add_subject(&table, record->name);
        add_verdict(&table, record);
        table_cell(&table, note_tone, "%s", note_text(record));
    }
    table_print(&table);
    view_cycles(records);
    if (has_safe_program(records))
        puts("\nA verdict holds for this shape of input. `recbench explore` looks for others.");
}
