/* Prints every change of a comparison as a row, in a table for each direction. */
#include "cli/view_gate.h"

#include "cli/views.h"

#include <math.h>

/* ---- Cells */

static const char *measure_text(const struct change *change) {
    static const char *const labels[FIELDS] = {
        [FIELD_CASE] = "case",           [FIELD_PEAK_STACK] = "peak stack",
        [FIELD_PEAK_HEAP] = "peak heap", [FIELD_ALLOCATIONS] = "allocations",
        [FIELD_VALUE_DIGEST] = "value",  [FIELD_BYTES_PER_LEVEL] = "bytes per level",
    };
    const struct record *record = changed_record(change);
    const char *label = labels[change->field] ?: measure_names[record->measure];
    if (change->field == FIELD_CASE)
        return label;
    if (record->n != NONE)
        return permanent_text("%s, n = %s", label, count_text(record->n));
    if (record->measure == MEASURE_THRESHOLD)
        return permanent_text("%s on %s", label, stack_text(record->stack_limit_bytes));
    return label;
}

static const char *field_value_text(const struct record *record, enum field field) {
    /* A value may have thousands of digits. */
    enum { WIDEST_WORD = 20 };
    struct field_value value = field_value_of(record, field);
    if (isnan(value.number))
        return permanent_text("%.*s", WIDEST_WORD, value.word ?: "-");
    if (field == FIELD_TIME)
        return duration_text(value.number);
    if (field == FIELD_BYTES_PER_LEVEL)
        return permanent_text("%.5g B", value.number);
    const char *count = count_text((unsigned long)value.number);
    if (field == FIELD_PEAK_STACK || field == FIELD_PEAK_HEAP)
        return permanent_text("%s B", count);
    return count;
}

/* Returns the percentage, the cause, or both. The text may be empty. */
static const char *remark_text(const struct change *change) {
    if (isnan(change->percent))
        return change->cause ?: "";
    if (change->cause)
        return permanent_text("%+.1f%%: %s", change->percent, change->cause);
    return permanent_text("%+.1f%%", change->percent);
}

const char *change_text(const struct change *change) {
    static const char *const labels[FIELDS] = {
        [FIELD_STATUS] = "status",          [FIELD_VERDICT] = "verdict",
        [FIELD_MAX_N] = "largest n to try", [FIELD_COMPLETES_AT] = "largest n that completes",
        [FIELD_PEAK_STACK] = "peak stack",
    };
    const char *text = permanent_text(
        "the %s went from %s to %s", labels[change->field] ?: "answer",
        field_value_text(change->old, change->field), field_value_text(change->new, change->field));
    if (!isnan(change->percent))
        return permanent_text("%s (%s)", text, remark_text(change));
    return change->cause ? permanent_text("%s: %s", text, change->cause) : text;
}

/* ---- Tables */

struct section {
    const char *title;
    bool gated;
    enum direction direction; /* of a gated section; the other takes every direction */
    enum tone tone;
};

static bool belongs_in(struct section section, const struct change *change) {
    if (change->gated != section.gated)
        return false;
    return !section.gated || change->direction == section.direction;
}

void view_cycle_with_heading(const struct record *record, const char *when, bool markdown) {
    struct cycle cycle = record_cycle(record);
    if (cycle.count == 0)
        return;
    view_paragraph(permanent_text("One level of %s %s %s:", owner_of_cycle(record), when,
                                  cycle_size_text(cycle)),
                   markdown);
    view_cycle(cycle, markdown);
    putchar('\n');
}

/* The two cycles show which frame grew. A case has them once, however many stacks got worse. */
static void print_changed_cycles(struct section section, const struct comparison *comparison,
                                 bool markdown) {
    const struct record *shown = NULL;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (!belongs_in(section, change) || !change->cycle_changed)
            continue;
        /* The changes of one case are next to each other, so only the last case that was shown can
         * come again. */
        if (shown && case_order(shown->name, change->new->name) == 0)
            continue;
        shown = change->new;
        view_cycle_with_heading(change->old, "took", markdown);
        view_cycle_with_heading(change->new, "now takes", markdown);
    }
}

static void print_section(struct section section, const struct comparison *comparison,
                          bool markdown) {
    struct table table = {0};
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (!belongs_in(section, change))
            continue;
        if (table.count == 0)
            table = TABLE("case", "measure", ">old", ">new", "change");
        add_text_cell(&table, case_and_shape_text(changed_record(change)->name));
        add_text_cell(&table, measure_text(change));
        add_text_cell(&table, field_value_text(change->old, change->field));
        add_text_cell(&table, field_value_text(change->new, change->field));
        table_cell(&table, section.tone, "%s", remark_text(change));
    }
    if (table.count == 0)
        return;
    if (markdown) {
        printf("### %s\n\n", section.title);
        table_print_markdown(&table);
    } else {
        printf("%s:\n", section.title);
        table_print(&table);
    }
    putchar('\n');
    print_changed_cycles(section, comparison, markdown);
}

void view_worse_changes(const struct comparison *comparison, bool markdown) {
    struct section worse = {.title = "Worse", .gated = true, .direction = WORSE, .tone = TONE_BAD};
    print_section(worse, comparison, markdown);
}

void view_harmless_changes(const struct comparison *comparison, bool markdown) {
    static const struct section sections[] = {
        {.title = "Better", .gated = true, .direction = BETTER, .tone = TONE_GOOD},
        {.title = "New", .gated = true, .direction = NEW, .tone = TONE_PLAIN},
        {.title = "Shown, but not gated", .gated = false, .tone = TONE_PLAIN},
    };
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        print_section(sections[i], comparison, markdown);
}
