/* Aligned tables on stdout. Cells are text: nothing in them is ever markup or a control code. */
#ifndef RECBENCH_TABLE_H
#define RECBENCH_TABLE_H

#include "base/fail.h"

#include <stdbool.h>

/* Shown as colour, on a terminal and unless NO_COLOR is set. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_NOTABLE, TONE_BAD, TONE_HEADING };

enum { MOST_COLUMNS = 64 };

struct table {
    struct cell *cells; /* row by row, the headings first */
    size_t count, columns;
    bool right_aligned[MOST_COLUMNS];
};

/* Adds a column. A heading that starts with > is aligned right. */
void table_column(struct table *table, const char *heading);

/* Fills the next cell. */
PRINTF_LIKE(3) void table_cell(struct table *table, enum tone tone, const char *format, ...);

/* Both leave out columns that are empty in every row, and free the table. */
void table_print(struct table *table);
void table_print_markdown(struct table *table);

/* Prints text so that Markdown shows it as it is. */
void print_markdown_text(const char *text);

#endif
