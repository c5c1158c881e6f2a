/* The output of `explore`: a table of shapes, and commands that repeat those that are not safe. */
#include "cli/views.h"

#include "base/memory.h"
#include "cli/shell_commands.h"

#include <stdlib.h>

/* A row names only this many functions of a recursion. `threshold` shows them all. */
enum { MOST_FUNCTIONS_SHOWN = 4 };

static const char *frame_label(const struct frame *frame) {
    if (frame->function)
        return short_name(frame->function);
    if (frame->module)
        return permanent_text("%s+%#lx", frame->module, frame->offset);
    return "?";
}

/* The caller frees the list. */
static struct names labels_of(struct cycle cycle) {
    struct names labels = {0};
    for (size_t i = 0; i < cycle.count; i++)
        names_add(&labels, frame_label(&cycle.items[i]));
    return labels;
}

static const char *functions_text(struct cycle cycle) {
    struct names labels = labels_of(cycle);
    struct names shown = labels;
    if (shown.count > MOST_FUNCTIONS_SHOWN)
        shown.count = MOST_FUNCTIONS_SHOWN;
    const char *text = names_joined(shown, ", ");
    if (labels.count > shown.count)
        text = permanent_text("%s and %zu more", text, labels.count - shown.count);
    names_free(&labels);
    return text;
}

/* ---- The rows */

/* A row has a line for each stack. It stands for one shape, or for several safe ones. */
struct row {
    size_t shape; /* the position of the one that is shown */
    size_t other_shapes;
};

struct rows {
    struct row *items;
    size_t count;
};

/* Whether the shape is safe on every stack, and meets every expectation. */
static bool needs_no_action(const struct answer *answer) {
    for (size_t i = 0; i < answer->records.count; i++)
        if (!is_safe(answer->records.items[i].threshold.verdict))
            return false;
    return answer->unmet.count == 0;
}

static bool has_only_functions_of(struct cycle part, struct cycle whole) {
    struct names labels = labels_of(whole);
    bool has_only_those = true;
    for (size_t i = 0; i < part.count; i++)
        if (!names_contain(labels, frame_label(&part.items[i])))
            has_only_those = false;
    names_free(&labels);
    return has_only_those;
}

static bool share_cycle_and_limit(const struct threshold *a, const struct threshold *b) {
    bool has_same_limit = a->verdict == b->verdict && a->refuses_at == b->refuses_at;
    return has_same_limit && a->cycle.count > 0 && has_only_functions_of(a->cycle, b->cycle) &&
           has_only_functions_of(b->cycle, a->cycle);
}

/* All the answers of an exploration have a record for each stack, in the same order. */
static bool can_share_a_row(const struct answer *a, const struct answer *b) {
    if (!needs_no_action(a) || !needs_no_action(b))
        return false;
    for (size_t i = 0; i < a->records.count; i++)
        if (!share_cycle_and_limit(&a->records.items[i].threshold, &b->records.items[i].threshold))
            return false;
    return true;
}

/* Returns the peak on the smallest stack, whose record comes first. */
static size_t peak_of(const struct answer *answer) {
    return answer->records.items[0].threshold.peak_stack_bytes;
}

/* A row that is shared shows the shape which takes the most stack. */
static void add_to_rows(struct rows *rows, const struct answer *answers, size_t shape) {
    for (size_t i = 0; i < rows->count; i++) {
        struct row *row = &rows->items[i];
        if (!can_share_a_row(&answers[row->shape], &answers[shape]))
            continue;
        row->other_shapes++;
        if (peak_of(&answers[shape]) > peak_of(&answers[row->shape]))
            row->shape = shape;
        return;
    }
    APPEND(*rows, (struct row){.shape = shape});
}

/* ---- The table */

static void add_line(struct table *table, size_t number, const struct record *record,
                     size_t other_shapes) {
    const struct shape *shape = record->name.shape;
    table_cell(table, TONE_PLAIN, "%zu", number);
    /* A sample that has no shape is shown by its file's name. */
    add_text_cell(table, shape_sample(shape) ?: shape_part_label(shape, OPEN));
    add_text_cell(table, shape_part_label(shape, CLOSE));
    if (is_fault(record->status)) {
        add_text_cell(table, stack_text(record->stack_limit_bytes));
        add_status_cell(table, record);
    } else {
        add_verdict(table, record);
    }
    add_text_cell(table, functions_text(record->threshold.cycle));
    add_text_cell(table, other_shapes > 0 ? counted_noun(other_shapes, "other shape") : "");
}

/* Untested recursions are numbered after the shapes and the samples. */
static size_t row_number_of_untested(const struct exploration *result, struct rows rows,
                                     size_t position) {
    return rows.count + result->crashes.count + position + 1;
}

static void print_table(const struct exploration *result, struct rows rows) {
    struct table table =
        TABLE(">#", "open", "close", ">stack", "verdict", "functions", "also stands for");
    /* Samples are listed first. They are numbered last, since the numbers from 1 on refer to the
     * commands under the table, and only a shape has a command. */
    for (size_t i = 0; i < result->crashes.count; i++)
        add_line(&table, rows.count + i + 1, &result->crashes.items[i], 0);
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = rows.items[i];
        struct records records = result->answers[row.shape].records;
        for (size_t r = 0; r < records.count; r++)
            add_line(&table, i + 1, &records.items[r], row.other_shapes);
    }
    for (size_t i = 0; i < result->count.untested.count; i++)
        add_line(&table, row_number_of_untested(result, rows, i), &result->count.untested.items[i],
                 0);
    table_print(&table);
}

/* ---- What follows the table */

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

static void print_commands(const struct exploration *result, struct rows rows) {
    bool has_heading = false;
    for (size_t i = 0; i < rows.count; i++) {
        size_t shape = rows.items[i].shape;
        if (needs_no_action(&result->answers[shape]))
            continue;
        if (!has_heading)
            puts("\nFor the details of each row that needs attention, run its command:");
        has_heading = true;
        const struct program_query *query = &result->queries.items[shape];
        printf("%2zu  %s\n", i + 1, threshold_command(&query->program, &query->query));
        print_notes(result->answers[shape].records);
    }
}

static void print_advice_on_untested(const struct exploration *result, struct rows rows) {
    struct records untested = result->count.untested;
    if (untested.count > 0)
        puts("\nThese rows show recursive functions that are untested:");
    for (size_t i = 0; i < untested.count; i++)
        print_line(PLAIN_TEXT, "%2zu  %s", row_number_of_untested(result, rows, i),
                   untested.items[i].cause);
}

static void add_warnings_of(struct names *warnings, struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        const struct threshold *threshold = &records.items[i].threshold;
        for (size_t w = 0; w < MOST_WARNINGS && threshold->warnings[w]; w++)
            names_add(warnings, threshold->warnings[w]);
    }
}

/* A safe row has no command to show its warnings, so each is printed here, once. */
static void print_warnings_of_safe_shapes(const struct exploration *result) {
    struct names warnings = {0};
    for (size_t i = 0; i < result->queries.count; i++)
        if (needs_no_action(&result->answers[i]))
            add_warnings_of(&warnings, result->answers[i].records);
    if (warnings.count > 0)
        puts("\nWarnings on the safe rows:");
    for (size_t i = 0; i < warnings.count; i++)
        print_line(PLAIN_TEXT, "  %s", warnings.items[i]);
    names_free(&warnings);
}

void view_shapes(const struct exploration *result) {
    struct rows rows = {0};
    for (size_t i = 0; i < result->queries.count; i++)
        add_to_rows(&rows, result->answers, i);
    if (rows.count > 0 || result->crashes.count > 0 || result->count.untested.count > 0)
        print_table(result, rows);
    view_cycles(result->crashes);
    print_commands(result, rows);
    print_advice_on_untested(result, rows);
    print_warnings_of_safe_shapes(result);
    free(rows.items);
}
