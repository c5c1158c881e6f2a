/* Prints the findings of the gate, which results/gate/explain.h has already put into words. */
#include "cli/view_gate.h"

#include "base/shell.h"
#include "cli/table.h"

#include <stdio.h>
#include <stdlib.h>

void view_paragraph(const char *text, bool markdown) {
    print_line(markdown, "%s", text);
    if (markdown)
        putchar('\n');
}

void view_fold_start(const char *title) {
    printf("<details>\n<summary>%s</summary>\n\n", title);
}

void view_fold_end(void) {
    puts("</details>");
}

void view_command(const char *label, const char *command, bool markdown) {
    if (!markdown) {
        printf("%s %s\n", label, command);
        return;
    }
    /* Each line is indented, since the command may hold the backticks of a fence. */
    char *indented = with_replaced(command, "\n", "\n    ");
    printf("%s\n\n    %s\n", label, indented);
    free(indented);
}

static void print_finding(const struct finding *finding, bool markdown) {
    if (markdown)
        fputs("### ", stdout);
    view_paragraph(finding->summary, markdown);
    for (size_t i = 0; i < finding->details.count; i++) {
        fputs(markdown ? "- " : "  ", stdout);
        print_line(markdown, "%s", finding->details.items[i]);
    }
    if (finding->command) {
        fputs(markdown ? "\n" : "  ", stdout);
        view_command("To see it:", finding->command, markdown);
    }
    putchar('\n');
}

void view_findings(const struct comparison *comparison, bool markdown) {
    for (size_t i = 0; i < comparison->findings.count; i++)
        print_finding(&comparison->findings.items[i], markdown);
}

size_t count_failing_findings(const struct comparison *comparison) {
    size_t count = 0;
    for (size_t i = 0; i < comparison->findings.count; i++)
        if (comparison->findings.items[i].fails)
            count++;
    return count;
}
