/* The output of `explore`: a row for each shape on each stack, and commands that repeat them. */
#include "cli/views.h"

#include "base/memory.h"
#include "cli/shell_commands.h"

/* A row names only this many functions of a recursion. `threshold` shows them all. */
enum { MOST_FUNCTIONS_SHOWN = 4 };

static const char *frame_label(const struct frame *frame) {
    if (frame->function)
        return short_name(frame->function);
    if (frame->module)
        return permanent_text("%s+%#lx", frame->module, frame->offset);
    return "?";
}

static const char *functions_text(struct cycle cycle) {
    struct names labels = {0};
    for (size_t i = 0; i < cycle.count; i++)
        names_add(&labels, frame_label(&cycle.items[i]));

    struct names shown = labels;
    if (shown.count > MOST_FUNCTIONS_SHOWN)
        shown.count = MOST_FUNCTIONS_SHOWN;
    const char *text = names_joined(shown, ", ");
    if (labels.count > shown.count)
        text = permanent_text("%s and %zu more", text, labels.count - shown.count);
    names_free(&labels);
    return text;
}

static void add_row(struct table *table, size_t number, const struct record *record) {
    const struct shape *shape = record->name.shape;
    table_cell(table, TONE_PLAIN, "%zu", number);
    /* A sample that overflows, and for which no shape was found, is shown by its file's name. */
    add_text_cell(table, shape_sample(shape) ?: shape_part_label(shape, OPEN));
    add_text_cell(table, shape_part_label(shape, CLOSE));
    add_verdict(table, record);
    add_text_cell(table, functions_text(record->threshold.cycle));
}

static void print_table(const struct exploration *result) {
    struct table table = TABLE(">#", "open", "close", ">stack", "verdict", "functions");
    size_t shape_count = result->queries.count;
    /* Samples that overflow are listed first. They are numbered last, since the numbers from 1 on
     * refer to the commands under the table, and only a shape has a command. */
    for (size_t i = 0; i < result->crashes.count; i++)
        add_row(&table, shape_count + i + 1, &result->crashes.items[i]);
    for (size_t i = 0; i < shape_count; i++) {
        struct records records = result->answers[i].records;
        for (size_t r = 0; r < records.count; r++)
            add_row(&table, i + 1, &records.items[r]);
    }
    table_print(&table);
}

/* Prints the notes on one shape as shell comments. Those on a refusal or an overflow are left out,
 * since the row is clear without them, and the shape's `threshold` command shows them. */
static void print_notes(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        enum verdict verdict = record->threshold.verdict;
        if (verdict == VERDICT_REFUSES || verdict == VERDICT_OVERFLOWS)
            continue;
        const char *text = note_text(record);
        if (*text)
            print_line(PLAIN_TEXT, "    # on %s: %s", stack_text(record->stack_limit_bytes), text);
    }
}

static void print_commands(const struct exploration *result) {
    puts("\nThese repeat the rows, and show each overflow's frames and lines:");
    for (size_t i = 0; i < result->queries.count; i++) {
        const struct program_query *query = &result->queries.items[i];
        printf("%2zu  %s\n", i + 1, threshold_command(&query->program, &query->query));
        print_notes(result->answers[i].records);
    }
}

void view_shapes(const struct exploration *result) {
    bool has_shapes = result->queries.count > 0;
    if (has_shapes || result->crashes.count > 0)
        print_table(result);
    view_cycles(result->crashes);
    if (has_shapes)
        print_commands(result);
}

static const char *shapes_found_text(size_t count) {
    if (count == 0)
        return "No shape was found";
    return permanent_text("%s %s found", counted_noun(count, "shape"), count == 1 ? "was" : "were");
}

/* Returns a sentence with a space before it, or an empty text if every construct was tried. */
static const char *untried_text(unsigned long count) {
    if (count == 0)
        return "";
    return permanent_text(" %s in the samples %s not tried: raise --runs or --timeout, or give "
                          "fewer samples.",
                          counted_noun(count, "construct"), count == 1 ? "was" : "were");
}

const char *basis_text(const struct exploration *result) {
    struct explored basis = result->basis;
    return permanent_text(
        "%s, from %s in %s runs.%s A construct that is in no sample was not tried.",
        shapes_found_text(result->queries.count), counted_noun(basis.samples, "sample"),
        count_text(basis.runs), untried_text(basis.untried));
}
