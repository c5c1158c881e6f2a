/* Aligned tables on stdout. Cells are text: nothing in them is ever markup or a control code. */
#ifndef RECBENCH_CLI_TABLE_H
#define RECBENCH_CLI_TABLE_H

#include "base/note.h"

#include <stdbool.h>
#include <stddef.h>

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

/* A table with these columns. */
#define TABLE(...) table_with((const char *[]){__VA_ARGS__, NULL})
struct table table_with(const char *const *headings);

/* Fills the next cell. */
PRINTF_LIKE(3) void table_cell(struct table *table, enum tone tone, const char *format, ...);

/* Both leave out columns that are empty in every row, and free the table. */
void table_print(struct table *table);
void table_print_markdown(struct table *table);

/* Prints a line that may hold users' text, so that a terminal or Markdown shows it as it is. */
PRINTF_LIKE(2) void print_line(bool markdown, const char *format, ...);

#endif
