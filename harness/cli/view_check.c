/* The output of `check`: its findings, or with --all each failure in full and every change. */
#include "cli/views.h"

#include "base/shell.h"
#include "cli/view_gate.h"
#include "results/cycle_listing.h"
#include "results/gate/symptom.h"

#include <stdlib.h>
#include <string.h>

/* ---- Each failure in full */

/* Prints each line of the text as an item of a list. */
static void print_items(const char *text, bool markdown) {
    char *copy = formatted("%s", text);
    char *unread = copy;
    while (unread) {
        const char *line = strsep(&unread, "\n");
        if (line[0] == '\0')
            continue;
        fputs(markdown ? "- " : "  ", stdout);
        print_line(markdown, "%s", line);
    }
    free(copy);
}

static const char *failure_heading(const struct failure *failure) {
    const struct record *named = failure->old ? failure->old : failure->new;
    if (!named)
        return permanent_text("%s:", failure->file);
    return permanent_text("%s: %s, on %s: %s", failure->file, case_and_shape_text(named->name),
                          stack_text(named->stack_limit_bytes),
                          failure->new ? verdict_text(failure->new) : "it cannot be run");
}

/* The failure must have both records. */
static void print_differences(const struct comparison *comparison, const struct failure *failure,
                              bool markdown) {
    const struct record *old = failure->old;
    const struct record *new = failure->new;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (change->new == new && change->direction == WORSE)
            print_items(change_text(change), markdown);
    }
    /* If the old verdict was safe, the change above has given this cause already. */
    bool is_inconclusive = new->threshold.verdict == VERDICT_INCONCLUSIVE;
    if (is_inconclusive && new->cause && !is_safe(old->threshold.verdict))
        print_items(new->cause, markdown);

    struct grown_frame grown = most_grown_frame((struct record_pair){.old = old, .new = new});
    if (grown.new)
        print_items(permanent_text("the frame of %s grew from %s to %s B",
                                   short_name(grown.new->function), count_text(grown.old->bytes),
                                   count_text(grown.new->bytes)),
                    markdown);
}

static void print_failure(const struct check *check, const struct failure *failure, bool markdown) {
    if (markdown)
        fputs("### ", stdout);
    view_paragraph(failure_heading(failure), markdown);
    for (size_t i = 0; i < failure->reasons.count; i++)
        print_items(failure->reasons.items[i], markdown);
    if (failure->old && failure->new)
        print_differences(&check->comparison, failure, markdown);
    bool is_untested = failure->new && failure->new->threshold.untested;
    if (is_untested)
        print_items(failure->new->cause, markdown);
    if (markdown)
        putchar('\n');

    struct cycle new_cycle = failure->new ? record_cycle(failure->new) : (struct cycle){0};
    if (new_cycle.count > 0 && !is_untested)
        view_cycle_with_heading(failure->new, "takes", markdown);
    else if (failure->old)
        view_cycle_with_heading(failure->old, "took", markdown);
    if (failure->command)
        view_command("To repeat it:", failure->command, markdown);
    putchar('\n');
}

static void print_everything(const struct check *check, bool markdown) {
    for (size_t i = 0; i < check->failures.count; i++)
        print_failure(check, &check->failures.items[i], markdown);
    view_harmless_changes(&check->comparison, markdown);
}

/* ---- The last line */

static const char *outcome_word(const struct check *check) {
    if (check->was_updated)
        return "Updated";
    return check->failures.count > 0 ? "Failed" : "Passed";
}

/* Returns a sentence with a space before it, or an empty text if the count is 0. */
static const char *count_sentence(size_t count, const char *of_one, const char *of_several) {
    if (count == 0)
        return "";
    return permanent_text(" %zu %s.", count, count == 1 ? of_one : of_several);
}

/* Returns the sentence that says how many saved checks held, or where the findings came from. */
static const char *tally_sentence(const struct check *check) {
    const char *all = counted_noun(check->saved_check_count, "saved check");
    if (check->failures.count == 0 && check->saved_check_count == 0)
        return "there is no saved shape.";
    if (check->failures.count == 0)
        return permanent_text("%zu of %s held.", check->saved_check_count, all);
    const char *findings = counted_noun(count_failing_findings(&check->comparison), "finding");

    /* A failure with no old record comes from an exploration, and is of no saved check. */
    size_t failed_checks = 0;
    for (size_t i = 0; i < check->failures.count; i++)
        if (check->failures.items[i].old)
            failed_checks++;
    if (failed_checks == check->failures.count)
        return permanent_text("%s, from %zu of %s.", findings, failed_checks, all);
    if (failed_checks == 0)
        return permanent_text("%s, from exploring again.", findings);
    return permanent_text("%s, from %zu of %s and from exploring again.", findings, failed_checks,
                          all);
}

/* --update accepts a worse answer, but stores nothing if any failure has a reason of its own. */
static const char *advice_sentence(const struct check *check) {
    if (check->was_updated)
        return "";
    for (size_t i = 0; i < check->failures.count; i++)
        if (check->failures.items[i].reasons.count > 0)
            return " Fix the program, or save its checks again if the change is intended.";
    if (check->failures.count > 0)
        return " If the change is intended, run check --update.";
    const size_t *counts = check->comparison.gated;
    if (counts[BETTER] > 0 || counts[NEW] > 0 || check->new_answer_count > 0)
        return " To store the new answers, run check --update.";
    return "";
}

static const char *exploration_sentence(const struct check *check) {
    if (check->skipped_exploration_count > 0)
        return permanent_text(" --saved-only left out %s.",
                              counted_noun(check->skipped_exploration_count, "exploration"));
    if (check->exploration_count == 0 || check->failures.count > 0)
        return "";
    if (check->new_answer_count > 0)
        return permanent_text(" Exploring again gave %s, and no new overflow.",
                              counted_noun(check->new_answer_count, "new answer"));
    return " Exploring again found nothing new.";
}

static const char *last_line(const struct check *check, bool offers_all) {
    return permanent_text(
        "%s: %s%s%s%s%s%s", outcome_word(check), tally_sentence(check),
        count_sentence(check->known_overflows, "is a known overflow", "are known overflows"),
        count_sentence(check->known_inconclusive, "is inconclusive", "are inconclusive"),
        exploration_sentence(check), offers_all ? " --all shows more." : "",
        advice_sentence(check));
}

void view_check(const struct check *check, struct gate_style style) {
    const struct comparison *comparison = &check->comparison;
    bool markdown = style.markdown;
    if (markdown)
        printf("## recbench check: %s\n\n", outcome_word(check));
    if (style.lists_all) {
        print_everything(check, markdown);
    } else {
        view_findings(comparison, markdown);
        view_other_changes(comparison, markdown);
    }
    if (comparison->has_ungated_bytes)
        view_paragraph(comparison->scope, markdown);
    for (size_t i = 0; i < check->coverage.count; i++)
        view_paragraph(check->coverage.items[i], markdown);

    bool has_changes = check->failures.count > 0 || comparison->changes.count > 0;
    bool has_more = has_changes && !style.lists_all;
    view_paragraph(last_line(check, has_more && !markdown), markdown);
    if (has_more && markdown) {
        view_fold_start("Every failure and change");
        print_everything(check, markdown);
        view_fold_end();
    }
}
