/* Collects the cells of a table, and prints them in aligned columns or as Markdown. */
#include "cli/table.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/utf8.h"
#include "cli/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SPACES_BETWEEN_COLUMNS = 2 };

struct cell {
    char *text; /* owned by the table */
    enum tone tone;
};

/* ---- Filling a table */

void table_cell(struct table *table, enum tone tone, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = formatted_list(format, values);
    va_end(values);
    table->cells = with_room_for_one_more(table->cells, table->count, sizeof *table->cells);
    table->cells[table->count] = (struct cell){.text = make_printable(text), .tone = tone};
    table->count++;
}

void table_column(struct table *table, const char *heading) {
    if (table->columns == MOST_COLUMNS)
        fail("too many columns for a table: choose fewer builds, or use --json");
    bool is_right_aligned = heading[0] == '>';
    table->right_aligned[table->columns] = is_right_aligned;
    table->columns++;
    table_cell(table, TONE_HEADING, "%s", is_right_aligned ? heading + 1 : heading);
}

struct table table_with(const char *const *headings) {
    struct table table = {0};
    for (size_t i = 0; headings[i]; i++)
        table_column(&table, headings[i]);
    return table;
}

static void table_free(struct table *table) {
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i].text);
    free(table->cells);
    *table = (struct table){0};
}

/* ---- Widths */

/* In UTF-8, every byte of a character but its first has the form 10xxxxxx. */
static bool is_continuation_byte(char byte) {
    return (byte & 0xC0) == 0x80;
}

static int count_characters(const char *text) {
    int count = 0;
    for (size_t i = 0; text[i]; i++)
        if (!is_continuation_byte(text[i]))
            count++;
    return count;
}

static void widen_to_fit(int *width, const struct cell *cell) {
    int needed = count_characters(cell->text);
    if (needed > *width)
        *width = needed;
}

/* `widths` starts as zeros. A column with nothing under its heading keeps the width 0, and is not
 * printed. */
static void measure_columns(const struct table *table, int widths[MOST_COLUMNS]) {
    for (size_t column = 0; column < table->columns; column++) {
        for (size_t i = table->columns + column; i < table->count; i += table->columns)
            widen_to_fit(&widths[column], &table->cells[i]);
        const struct cell *heading = &table->cells[column];
        if (widths[column] > 0)
            widen_to_fit(&widths[column], heading);
    }
}

/* ---- Aligned columns */

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    if (no_colour && *no_colour)
        return false;
    return isatty(STDOUT_FILENO) && !same_text(getenv("TERM"), "dumb");
}

static void print_cell_text(const struct cell *cell, bool uses_colour) {
    static const char *const escapes[] = {
        [TONE_GOOD] = "\033[32m",    /* green */
        [TONE_NOTABLE] = "\033[33m", /* yellow */
        [TONE_BAD] = "\033[31m",     /* red */
        [TONE_HEADING] = "\033[1m",  /* bold */
    };
    static const char reset[] = "\033[0m";
    if (uses_colour && cell->tone != TONE_PLAIN)
        printf("%s%s%s", escapes[cell->tone], cell->text, reset);
    else
        fputs(cell->text, stdout);
}

void table_print(struct table *table) {
    int widths[MOST_COLUMNS] = {0};
    measure_columns(table, widths);
    bool uses_colour = wants_colour();

    /* Spaces are held back until some text follows them, so that no line ends with one. */
    int pending_spaces = 0;
    for (size_t i = 0; i < table->count; i++) {
        size_t column = i % table->columns;
        const struct cell *cell = &table->cells[i];
        if (widths[column] > 0) {
            int padding = widths[column] - count_characters(cell->text);
            int left_padding = table->right_aligned[column] ? padding : 0;
            int right_padding = padding - left_padding;
            pending_spaces += left_padding;
            if (*cell->text) {
                printf("%*s", pending_spaces, "");
                print_cell_text(cell, uses_colour);
                pending_spaces = 0;
            }
            pending_spaces += right_padding + SPACES_BETWEEN_COLUMNS;
        }
        if (column == table->columns - 1) {
            putchar('\n');
            pending_spaces = 0;
        }
    }
    table_free(table);
}

/* ---- Markdown */

/* Escapes each character that Markdown, or a site that shows it, could take for markup. */
static void print_markdown_text(const char *text) {
    for (size_t i = 0; text[i]; i++) {
        if (strchr("\\`*_[]<>|$&~#!@", text[i]))
            putchar('\\');
        putchar(text[i]);
    }
}

/* Prints the line under the headings, which also sets the alignment of each column. */
static void print_markdown_rule(const struct table *table, const int widths[MOST_COLUMNS]) {
    for (size_t column = 0; column < table->columns; column++)
        if (widths[column] > 0)
            fputs(table->right_aligned[column] ? "|--:" : "|---", stdout);
    puts("|");
}

void table_print_markdown(struct table *table) {
    int widths[MOST_COLUMNS] = {0};
    measure_columns(table, widths);
    for (size_t i = 0; i < table->count; i++) {
        size_t column = i % table->columns;
        if (widths[column] > 0) {
            fputs("| ", stdout);
            print_markdown_text(table->cells[i].text);
            putchar(' ');
        }
        if (column == table->columns - 1)
            puts("|");
        bool is_last_heading = i == table->columns - 1;
        if (is_last_heading)
            print_markdown_rule(table, widths);
    }
    table_free(table);
}

void print_line(bool markdown, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *line = formatted_list(format, values);
    va_end(values);
    make_printable(line);
    if (markdown)
        print_markdown_text(line);
    else
        fputs(line, stdout);
    putchar('\n');
    free(line);
}
