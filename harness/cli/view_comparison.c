#include "cli/table.h"
#include "cli/views.h"
#include "results/record.h"

#include <string.h>

static struct text measure_text(const json_t *change) {
    static const char *const labels[][2] = {
        {"peak_stack_bytes", "peak stack"},
        {"peak_heap_bytes", "peak heap"},
        {"allocations", "allocations"},
        {"value_digest", "value"},
        {"case", "case"},
    };
    const char *label = record_text(change, "measure");
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (record_is(change, "field", labels[i][0]))
            label = labels[i][1];
    if (record_has_number(change, "n"))
        return text_of("%s, n = %s", label, count_text(record_count(change, "n")).chars);
    if (record_has_number(change, "stack_limit_bytes"))
        return text_of("%s on %s", label,
                       size_text(record_real(change, "stack_limit_bytes")).chars);
    return text_of("%s", label);
}

static struct text side_text(const json_t *change, const char *side) {
    if (!record_has_number(change, side))
        return text_of("%.20s", *record_text(change, side) ? record_text(change, side) : "-");
    if (record_is(change, "field", "median_ns"))
        return duration_text(record_real(change, side));
    return text_of("%s%s", count_text(record_count(change, side)).chars,
                   strstr(record_text(change, "field"), "_bytes") ? " B" : "");
}

static const struct section {
    const char *title, *verdict; /* a NULL verdict takes whatever is not gated */
    enum tone tone;
} sections[] = {
    {"Worse", "worse", TONE_BAD},
    {"Better", "better", TONE_GOOD},
    {"New", "new", TONE_PLAIN},
    {"Shown, but not gated", NULL, TONE_PLAIN},
};

static void print_section(const struct section *section, const json_t *changes, bool markdown) {
    static const char *const headings[] = {"case", "measure", ">old", ">new", "change"};
    struct table table = {0};
    size_t i;
    json_t *change;
    json_array_foreach (changes, i, change) {
        bool gated = json_is_true(json_object_get(change, "gated"));
        if (section->verdict ? !gated || !record_is(change, "verdict", section->verdict) : gated)
            continue;
        while (table.columns < COUNT_OF(headings))
            table_column(&table, headings[table.columns]);
        table_cell(&table, TONE_PLAIN, "%s", case_text(change).chars);
        table_cell(&table, TONE_PLAIN, "%s", measure_text(change).chars);
        table_cell(&table, TONE_PLAIN, "%s", side_text(change, "old").chars);
        table_cell(&table, TONE_PLAIN, "%s", side_text(change, "new").chars);
        if (record_has_number(change, "change_percent"))
            table_cell(&table, section->tone, "%+.1f%%", record_real(change, "change_percent"));
        else
            table_cell(&table, section->tone, "%s", record_text(change, "cause"));
    }
    if (!table.count)
        return;
    printf(markdown ? "### %s\n\n" : "%s:\n", section->title);
    (markdown ? table_print_markdown : table_print)(&table);
    putchar('\n');
}

void view_comparison(const json_t *comparison, bool markdown) {
    bool passed = json_is_true(json_object_get(comparison, "passed"));
    if (markdown)
        printf("## recbench %s\n\n", passed ? "passed" : "failed");
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        print_section(&sections[i], json_object_get(comparison, "changes"), markdown);
    unsigned long better = record_count(comparison, "better"),
                  new = record_count(comparison, "new");
    printf("%s: %lu worse, %lu better and %lu new, from %s results compared at a tolerance of "
           "%g%%.\n",
           passed ? "Passed" : "Failed", record_count(comparison, "worse"), better, new,
           count_text(record_count(comparison, "compared")).chars,
           record_real(comparison, "tolerance_percent"));
    if (passed && (better || new))
        puts("Run `make baseline` to hold on to this.");
    if (markdown) {
        putchar('\n');
        print_markdown_text(record_text(comparison, "scope"));
        putchar('\n');
    } else {
        puts(record_text(comparison, "scope"));
    }
}
