/* Fills the kinds of cell that appear in several tables, so that they look the same in each. */
#include "cli/view_cells.h"

#include "base/text.h"

struct table table_of_subjects(struct records records) {
    if (records.count > 0 && records.items[0].name.kind == SUBJECT_PROGRAM)
        return TABLE("program");
    return TABLE("strategy", "build");
}

void add_subject(struct table *table, struct case_name name) {
    if (name.kind == SUBJECT_PROGRAM) {
        /* A program's name is held where a case has the name of its function. */
        add_text_cell(table, name.function);
    } else {
        add_text_cell(table, name.strategy);
        add_text_cell(table, name.build);
    }
}

void add_text_cell(struct table *table, const char *text) {
    table_cell(table, TONE_PLAIN, "%s", text);
}

void add_count_cell(struct table *table, unsigned long count) {
    add_text_cell(table, count == NONE ? "-" : count_text(count));
}

void add_bytes_cell(struct table *table, unsigned long bytes) {
    if (bytes == NONE)
        add_text_cell(table, "-");
    else
        table_cell(table, TONE_PLAIN, "%s B", count_text(bytes));
}

enum tone tone_of_status(enum status status) {
    return is_fault(status) ? TONE_BAD : TONE_NOTABLE;
}

void add_status_cell(struct table *table, const struct record *record) {
    if (record->status == STATUS_OK)
        table_cell(table, TONE_NOTABLE, "%s", record->cause ?: "");
    else
        table_cell(table, tone_of_status(record->status), "%s", status_text(record));
}
