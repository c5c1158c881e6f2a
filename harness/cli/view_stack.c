/* The table of `stack`: a row for each subject and each n. */
#include "cli/views.h"

static void add_row(struct table *table, const struct record *record) {
    add_subject(table, record->name);
    add_count_cell(table, record->n);
    add_bytes_cell(table, record->stack.peak_stack_bytes);
    if (record->name.kind == SUBJECT_PROGRAM) {
        /* A program's heap is not measured. Columns that stay empty are not printed. */
        add_text_cell(table, "");
        add_text_cell(table, "");
    } else {
        add_bytes_cell(table, record->stack.peak_heap_bytes);
        add_count_cell(table, record->stack.allocations);
    }
    add_status_cell(table, record);
}

void view_stack(struct records records) {
    struct table table = table_of_subjects(records);
    table_column(&table, ">n");
    table_column(&table, ">peak stack");
    table_column(&table, ">peak heap");
    table_column(&table, ">allocations");
    table_column(&table, "status");
    for (size_t i = 0; i < records.count; i++)
        add_row(&table, &records.items[i]);
    table_print(&table);
}
