/* What `explore` found. */
#include "cli/views.h"

#include "base/memory.h"
#include "cli/shell_commands.h"

#include <string.h>

static const char *functions_text(struct cycle cycle) {
    enum { MOST_SHOWN = 4 };
    struct names names = {0};
    for (const struct frame *frame = cycle.items; frame < cycle.items + cycle.count; frame++)
        names_add(&names, frame->function ? short_name(frame->function)
                          : frame->module ? permanent_text("%s+%#lx", frame->module, frame->offset)
                                          : "?");
    size_t more = names.count > MOST_SHOWN ? names.count - MOST_SHOWN : 0;
    names.count -= more;
    const char *text =
        permanent_text(more ? "%s and %zu more" : "%s", names_joined(names, ", "), more);
    names_free(&names);
    return text;
}

static void add_row(struct table *table, size_t number, const struct record *record) {
    const struct shape *shape = record->name.shape;
    table_cell(table, TONE_PLAIN, "%zu", number);
    table_cell(table, TONE_PLAIN, "%s", shape_sample(shape) ?: shape_part_label(shape, OPEN));
    table_cell(table, TONE_PLAIN, "%s", shape_part_label(shape, CLOSE));
    add_verdict(table, record);
    table_cell(table, TONE_PLAIN, "%s", functions_text(record->threshold.cycle));
}

/* What else there is to say of a refusal or an overflow is left to `threshold`. */
static void print_notes(struct records records) {
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        const char *note = note_text(each);
        if (*note && each->threshold.verdict != VERDICT_REFUSES &&
            each->threshold.verdict != VERDICT_OVERFLOWS)
            print_line(false, "    # on %s: %s", stack_text(each->stack_limit_bytes), note);
    }
}

void view_shapes(const struct exploration *result) {
    struct table table = TABLE(">#", "open", "close", ">stack", "verdict", "functions");
    size_t shapes = result->queries.count;
    for (size_t i = 0; i < result->crashes.count; i++)
        add_row(&table, shapes + i + 1, &result->crashes.items[i]);
    for (size_t i = 0; i < shapes; i++)
        for (size_t r = 0; r < result->answers[i].records.count; r++)
            add_row(&table, i + 1, &result->answers[i].records.items[r]);
    if (shapes || result->crashes.count)
        table_print(&table);
    view_cycles(result->crashes);
    if (shapes)
        puts("\nThese repeat the rows, and show each overflow's frames and lines:");
    for (size_t i = 0; i < shapes; i++) {
        const struct program_query *asked = &result->queries.items[i];
        printf("%2zu  %s\n", i + 1, threshold_command(&asked->program, &asked->query));
        print_notes(result->answers[i].records);
    }
}

const char *basis_text(const struct exploration *result) {
    struct explored basis = result->basis;
    size_t shapes = result->queries.count;
    const char *untried = permanent_text(
        " %s construct%s not tried: raise --runs or --timeout, or give fewer samples.",
        count_text(basis.untried),
        basis.untried == 1 ? " in the samples was" : "s in the samples were");
    return permanent_text(
        "%s shape%s found, from %s sample%s in %s runs.%s A construct that is in no "
        "sample was not tried.",
        shapes ? count_text(shapes) : "No", shapes > 1 ? "s were" : " was",
        count_text(basis.samples), basis.samples == 1 ? "" : "s", count_text(basis.runs),
        basis.untried ? untried : "");
}
