#include "cli/table.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "cli/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct cell {
    char *text;
    enum tone tone;
};

void table_cell(struct table *table, enum tone tone, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = formatted_list(format, values);
    va_end(values);
    table->cells = with_room_for_one_more(table->cells, table->count, sizeof *table->cells);
    table->cells[table->count++] = (struct cell){make_printable(text), tone};
}

void table_column(struct table *table, const char *heading) {
    if (table->columns == MOST_COLUMNS)
        fail("too many columns for a table: choose fewer builds, or use --json");
    bool right = heading[0] == '>';
    table->right_aligned[table->columns++] = right;
    table_cell(table, TONE_HEADING, "%s", heading + right);
}

struct table table_with(const char *const *headings) {
    struct table table = {0};
    for (; *headings; headings++)
        table_column(&table, *headings);
    return table;
}

static int width_of(const char *utf8) {
    int width = 0;
    for (; *utf8; utf8++)
        width += (*utf8 & 0xC0) != 0x80;
    return width;
}

/* An empty column gets the width 0. */
static void measure_columns(const struct table *table, int *widths) {
    for (size_t i = table->count; i-- > 0;) {
        int *width = &widths[i % table->columns], own = width_of(table->cells[i].text);
        if (own > *width && (*width || i >= table->columns))
            *width = own;
    }
}

static void release(struct table *table) {
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i].text);
    free(table->cells);
    *table = (struct table){0};
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void table_print(struct table *table) {
    static const char *const codes[] = {
        [TONE_GOOD] = "32", [TONE_NOTABLE] = "33", [TONE_BAD] = "31", [TONE_HEADING] = "1"};
    int widths[MOST_COLUMNS] = {0}, owed = 0; /* spaces wait for text, so none trail */
    bool colour = wants_colour();
    measure_columns(table, widths);
    for (size_t i = 0; i < table->count; i++) {
        size_t column = i % table->columns;
        const struct cell *cell = &table->cells[i];
        int padding = widths[column] - width_of(cell->text);
        if (widths[column] && *cell->text) {
            printf("%*s", owed + (table->right_aligned[column] ? padding : 0), "");
            if (colour && cell->tone != TONE_PLAIN)
                printf("\033[%sm%s\033[0m", codes[cell->tone], cell->text);
            else
                fputs(cell->text, stdout);
            owed = 2 + (table->right_aligned[column] ? 0 : padding);
        } else if (widths[column]) {
            owed += widths[column] + 2;
        }
        if (column + 1 == table->columns) {
            putchar('\n');
            owed = 0;
        }
    }
    release(table);
}

static void print_markdown_text(const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|$&~#!@", *text))
            putchar('\\');
        putchar(*text);
    }
}

void print_line(bool markdown, const char *format, ...) {

    va_list values;
    va_start(values, format);
    char *line = formatted_list(format, values);
    va_end(values);
    if (markdown)
        print_markdown_text(make_printable(line));
    else
        fputs(make_printable(line), stdout);
    putchar('\n');
    free(line);
}

void table_print_markdown(struct table *table) {
    int widths[MOST_COLUMNS] = {0};
    measure_columns(table, widths);
    for (size_t i = 0; i < table->count; i++) {
        if (widths[i % table->columns]) {
            fputs("| ", stdout);
            print_markdown_text(table->cells[i].text);
            putchar(' ');
        }
        if ((i + 1) % table->columns == 0)
            puts("|");
        if (i + 1 != table->columns)
            continue;
        for (size_t column = 0; column < table->columns; column++)
            if (widths[column])
                fputs(table->right_aligned[column] ? "|--:" : "|---", stdout);
        puts("|");
    }
    release(table);
}
