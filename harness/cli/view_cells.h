/* The cells and small texts that several views share. */
#ifndef RECBENCH_CLI_VIEW_CELLS_H
#define RECBENCH_CLI_VIEW_CELLS_H

#include "cli/table.h"
#include "results/record.h"

/* Starts a table with the columns that name the subjects of these records. */
struct table table_of_subjects(struct records records);

/* Fills those columns for one row: a program's name, or a case's strategy and build. */
void add_subject(struct table *table, struct case_name name);

void add_text_cell(struct table *table, const char *text);

/* Both show a dash for NONE. */
void add_count_cell(struct table *table, unsigned long count);
void add_bytes_cell(struct table *table, unsigned long bytes);

/* Shows why a run did not complete. For one that did, it shows the record's remark, if any. */
void add_status_cell(struct table *table, const struct record *record);

/* Returns the colour for a status other than STATUS_OK. */
enum tone tone_of_status(enum status status);

#endif
