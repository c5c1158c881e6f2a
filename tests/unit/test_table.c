#include "unit.h"

#include "cli/table.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_prints(void (*print)(struct table *), const char *expected) {
    struct table table = {0};
    table_column(&table, "name");
    table_column(&table, "unused");
    table_column(&table, ">time");
    const char *cells[] = {"a|b\n", "", "1 µs", "c", "", "100 ms"};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        table_cell(&table, TONE_PLAIN, "%s", cells[i]);

    char *text;
    size_t length;
    FILE *real = stdout;
    stdout = open_memstream(&text, &length);
    print(&table);
    fclose(stdout);
    stdout = real;
    assert_string_equal(text, expected);
    free(text);
}

TEST(columns_align_by_character_and_empty_ones_go) {
    setenv("NO_COLOR", "1", 1);
    assert_prints(table_print, "name    time\na|b     1 µs\nc     100 ms\n");
}

TEST(markdown_keeps_text_as_text) {
    assert_prints(table_print_markdown,
                  "| name | time |\n|---|--:|\n| a\\|b  | 1 µs |\n| c | 100 ms |\n");
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(columns_align_by_character_and_empty_ones_go),
                     cmocka_unit_test(markdown_keeps_text_as_text));
}
