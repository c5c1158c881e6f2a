#include "cli/views.h"

#include <math.h>

static const char *measure_text(const struct change *change) {
    static const char *const labels[FIELDS] = {
        [FIELD_CASE] = "case",           [FIELD_PEAK_STACK] = "peak stack",
        [FIELD_PEAK_HEAP] = "peak heap", [FIELD_ALLOCATIONS] = "allocations",
        [FIELD_VALUE_DIGEST] = "value",  [FIELD_BYTES_PER_LEVEL] = "bytes a level",
    };
    const struct record *record = changed_record(change);
    const char *label = labels[change->field] ?: measure_names[record->measure];
    if (change->field != FIELD_CASE && record->n != NONE)
        return permanent_text("%s, n = %s", label, count_text(record->n));
    if (change->field != FIELD_CASE && record->measure == MEASURE_THRESHOLD)
        return permanent_text("%s on %s", label, stack_text(record->stack_limit_bytes));
    return permanent_text("%s", label);
}

static const char *side_text(const struct record *record, enum field field) {
    struct side side = side_of(record, field);
    if (isnan(side.number))
        return permanent_text("%.20s", side.word ?: "-");
    if (field == FIELD_TIME)
        return duration_text(side.number);
    if (field == FIELD_BYTES_PER_LEVEL)
        return permanent_text("%.5g B", side.number);
    return permanent_text("%s%s", count_text((unsigned long)side.number),
                          field == FIELD_PEAK_STACK || field == FIELD_PEAK_HEAP ? " B" : "");
}

const char *change_text(const struct change *change) {
    static const char *const labels[FIELDS] = {[FIELD_STATUS] = "status",
                                               [FIELD_VERDICT] = "verdict",
                                               [FIELD_MAX_N] = "reach",
                                               [FIELD_COMPLETES_AT] = "largest n that completes",
                                               [FIELD_PEAK_STACK] = "peak stack"};
    const char *why = !isnan(change->percent)
                          ? permanent_text(" (%+.1f%%)", change->percent)
                          : permanent_text("%s%s", change->cause ? ": " : "", change->cause ?: "");
    return permanent_text("the %s went from %s to %s%s", labels[change->field] ?: "answer",
                          side_text(change->old, change->field),
                          side_text(change->new, change->field), why);
}

static const struct section {
    const char *title;
    enum direction direction; /* DIRECTIONS takes whatever is not gated */
    enum tone tone;
} sections[] = {
    {"Worse", WORSE, TONE_BAD},
    {"Better", BETTER, TONE_GOOD},
    {"New", NEW, TONE_PLAIN},
    {"Shown, but not gated", DIRECTIONS, TONE_PLAIN},
};

static bool belongs_in(const struct section *section, const struct change *change) {
    return section->direction == (change->gated ? change->direction : DIRECTIONS);
}

void view_level(const struct record *record, const char *when, bool markdown) {
    struct cycle cycle = record_cycle(record);
    if (!cycle.count)
        return;
    print_line(markdown, "One level of %s %s %s:", owner_of_cycle(record), when,
               cycle_size_text(cycle));
    fputs(markdown ? "\n" : "", stdout);
    view_cycle(cycle, markdown);
    putchar('\n');
}

/* So that the reader sees which frame grew. Once for each case, however many stacks got worse. */
static void print_changed_cycles(const struct section *section, const struct comparison *comparison,
                                 bool markdown) {
    const struct record *shown = NULL;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (!belongs_in(section, change) || !change->cycle_changed ||
            (shown && case_order(shown->name, change->new->name) == 0))
            continue;
        shown = change->new;
        view_level(change->old, "took", markdown);
        view_level(change->new, "now takes", markdown);
    }
}

static void print_section(const struct section *section, const struct comparison *comparison,
                          bool markdown) {
    struct table table = {0};
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (!belongs_in(section, change))
            continue;
        if (!table.count)
            table = TABLE("case", "measure", ">old", ">new", "change");
        table_cell(&table, TONE_PLAIN, "%s", case_and_shape_text(changed_record(change)->name));
        table_cell(&table, TONE_PLAIN, "%s", measure_text(change));
        table_cell(&table, TONE_PLAIN, "%s", side_text(change->old, change->field));
        table_cell(&table, TONE_PLAIN, "%s", side_text(change->new, change->field));
        if (isnan(change->percent))
            table_cell(&table, section->tone, "%s", change->cause ?: "");
        else
            table_cell(&table, section->tone, "%+.1f%%", change->percent);
    }
    if (!table.count)
        return;
    printf(markdown ? "### %s\n\n" : "%s:\n", section->title);
    (markdown ? table_print_markdown : table_print)(&table);
    putchar('\n');
    print_changed_cycles(section, comparison, markdown);
}

void view_harmless_changes(const struct comparison *comparison, bool markdown) {
    for (size_t i = 1; i < COUNT_OF(sections); i++)
        print_section(&sections[i], comparison, markdown);
}

void view_comparison(const struct comparison *comparison, bool markdown) {
    const size_t *counts = comparison->gated;
    if (markdown)
        printf("## recbench %s\n\n", counts[WORSE] ? "failed" : "passed");
    print_section(sections, comparison, markdown);
    view_harmless_changes(comparison, markdown);
    printf("%s: %zu worse, %zu better and %zu new, from %s result%s compared at a tolerance of "
           "%g%%.\n",
           counts[WORSE] ? "Failed" : "Passed", counts[WORSE], counts[BETTER], counts[NEW],
           count_text(comparison->compared), comparison->compared == 1 ? "" : "s",
           comparison->tolerance_percent);
    if (!counts[WORSE] && (counts[BETTER] || counts[NEW]))
        puts("To hold on to this, store the new results, as `make baseline` does.");
    fputs(markdown ? "\n" : "", stdout);
    print_line(markdown, "%s", comparison->scope);
}
