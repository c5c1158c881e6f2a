/* Prints tables on stdout, in aligned columns or as Markdown. A cell may hold a user's text:
 * nothing in it is ever taken as markup or as a terminal's control code. */
#ifndef RECBENCH_CLI_TABLE_H
#define RECBENCH_CLI_TABLE_H

#include "base/note.h"

#include <stdbool.h>
#include <stddef.h>

/* A cell's tone is shown as a colour if stdout is a terminal and NO_COLOR is not set. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_NOTABLE, TONE_BAD, TONE_HEADING };

enum { MOST_COLUMNS = 64 };

struct table {
    struct cell *cells; /* row by row, with the headings as the first row */
    size_t count;       /* of cells */
    size_t columns;
    bool right_aligned[MOST_COLUMNS];
};

/* Adds a column, before any row is filled. A > before the heading aligns the column to the right.
 */
void table_column(struct table *table, const char *heading);

/* Returns a table with these headings, as table_column takes them. Printing it frees it. */
#define TABLE(...) table_with((const char *[]){__VA_ARGS__, NULL})
struct table table_with(const char *const *headings);

/* Fills the next cell. After the last column comes the first cell of a new row. */
PRINTF_LIKE(3) void table_cell(struct table *table, enum tone tone, const char *format, ...);

/* Both leave out columns that are empty in every row, and free the table. */
void table_print(struct table *table);
void table_print_markdown(struct table *table);

/* The value of `markdown` for output that is never Markdown. */
enum { PLAIN_TEXT = false };

/* Prints a line that may hold a user's text, so that a terminal or Markdown shows it as it is. */
PRINTF_LIKE(2) void print_line(bool markdown, const char *format, ...);

#endif
