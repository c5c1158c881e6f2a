/* The output of `compare`: its findings, or with --all a table of every change. */
#include "cli/views.h"

#include "cli/view_gate.h"

static bool has_failed(const struct comparison *comparison) {
    return comparison->gated[WORSE] > 0;
}

static const char *counts_text(const struct comparison *comparison) {
    const size_t *counts = comparison->gated;
    return permanent_text("%s: %zu worse, %zu better and %zu new, from %s compared at a tolerance "
                          "of %g%%.",
                          has_failed(comparison) ? "Failed" : "Passed", counts[WORSE],
                          counts[BETTER], counts[NEW], counted_noun(comparison->compared, "result"),
                          comparison->tolerance_percent);
}

static bool has_something_to_keep(const struct comparison *comparison) {
    return !has_failed(comparison) && (comparison->gated[BETTER] > 0 || comparison->gated[NEW] > 0);
}

static void print_tables(const struct comparison *comparison, bool markdown) {
    view_worse_changes(comparison, markdown);
    view_harmless_changes(comparison, markdown);
}

static void print_all_changes(const struct comparison *comparison, bool markdown) {
    print_tables(comparison, markdown);
    view_paragraph(counts_text(comparison), markdown);
    if (has_something_to_keep(comparison))
        view_paragraph("To hold on to this, store the new results, as make baseline does.",
                       markdown);
    print_line(markdown, "%s", comparison->scope);
}

static const char *last_line(const struct comparison *comparison, bool markdown) {
    const char *where_listed = markdown ? "They are listed below." : "--all lists them.";
    if (has_failed(comparison))
        return permanent_text(
            "Failed: %s, from %s. %s If the change is intended, run make baseline.",
            counted_noun(count_failing_findings(comparison), "finding"),
            counted_noun(comparison->gated[WORSE], "changed figure"), where_listed);

    const char *line = counts_text(comparison);
    if (comparison->changes.count > 0 && !markdown)
        line = permanent_text("%s --all lists the changes.", line);
    if (has_something_to_keep(comparison))
        line = permanent_text("%s To keep them, run make baseline.", line);
    return line;
}

void view_comparison(const struct comparison *comparison, struct gate_style style) {
    bool markdown = style.markdown;
    if (markdown)
        printf("## recbench %s\n\n", has_failed(comparison) ? "failed" : "passed");
    if (style.lists_all) {
        print_all_changes(comparison, markdown);
        return;
    }

    view_findings(comparison, markdown);
    view_other_changes(comparison, markdown);
    /* A pass is worth only as much as was compared, so it always says how much that was. */
    if (!has_failed(comparison) || comparison->scope_has_caveat)
        view_paragraph(comparison->scope, markdown);
    view_paragraph(last_line(comparison, markdown), markdown);
    if (markdown && comparison->changes.count > 0) {
        view_fold_start("Every change");
        print_tables(comparison, markdown);
        view_fold_end();
    }
}
