/* Each failure is told in full, since a CI log is all that its reader has. */
#include "cli/views.h"

#include "base/memory.h"
#include "base/shell.h"

#include <stdlib.h>
#include <string.h>

static void print_item(bool markdown, const char *text) {
    for (const char *line = text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        fputs(markdown ? "- " : "  ", stdout);
        print_line(markdown, "%.*s", length, line);
        line += length;
    }
}

static void print_grown_frames(struct cycle old, struct cycle new, bool markdown) {
    for (const struct frame *now = new.items; now < new.items + new.count; now++) {
        const struct frame *was = old.items;
        while (was < old.items + old.count &&
               (was->inlined || !now->function || !same_text(was->function, now->function)))
            was++;
        if (was < old.items + old.count && now->bytes != NONE && now->bytes > was->bytes)
            print_item(markdown, permanent_text("the frame of %s grew from %s to %s B",
                                                short_name(now->function), count_text(was->bytes),
                                                count_text(now->bytes)));
    }
}

static void print_command(const char *command, bool markdown) {
    if (!markdown) {
        printf("To repeat it: %s\n\n", command);
        return;
    }
    /* Each line is indented, since the command may hold the backticks of a fence. */
    char *indented = with_replaced(command, "\n", "\n    ");
    printf("To repeat it:\n\n    %s\n\n", indented);
    free(indented);
}

static void print_failure(const struct check *check, const struct failure *failure, bool markdown) {
    const struct record *old = failure->old, *new = failure->new;
    fputs(markdown ? "### " : "", stdout);
    print_line(markdown, "%s: %s, on %s: %s", failure->file, case_and_shape_text(old->name),
               stack_text(old->stack_limit_bytes), new ? verdict_text(new) : "it cannot be asked");
    fputs(markdown ? "\n" : "", stdout);
    for (size_t i = 0; i < failure->reasons.count; i++)
        print_item(markdown, failure->reasons.items[i]);
    for (size_t i = 0; new &&i < check->comparison.changes.count; i++) {
        const struct change *change = &check->comparison.changes.items[i];
        if (change->new == new && change->direction == WORSE)
            print_item(markdown, change_text(change));
    }
    if (new &&new->cause &&new->threshold.verdict == VERDICT_INCONCLUSIVE &&
        !is_safe(old->threshold.verdict))
        print_item(markdown, new->cause);
    if (new)
        print_grown_frames(old->threshold.cycle, new->threshold.cycle, markdown);
    fputs(markdown ? "\n" : "", stdout);
    if (new &&new->threshold.cycle.count)
        view_level(new, "takes", markdown);
    else
        view_level(old, "took", markdown);
    print_command(failure->command, markdown);
}

static const char *counted(size_t count, const char *one, const char *several) {
    return count ? permanent_text(" %zu %s.", count, count == 1 ? one : several) : "";
}

void view_check(const struct check *check, bool markdown) {
    const size_t *counts = check->comparison.gated;
    const char *outcome = check->was_updated      ? "Updated"
                          : check->failures.count ? "Failed"
                                                  : "Passed";
    if (markdown)
        printf("## recbench check: %s\n\n", outcome);
    bool may_update = !check->was_updated;
    for (size_t i = 0; i < check->failures.count; i++) {
        print_failure(check, &check->failures.items[i], markdown);
        may_update &= !check->failures.items[i].reasons.count;
    }
    view_harmless_changes(&check->comparison, markdown);
    if (check->comparison.leaves_out_bytes)
        print_line(markdown, "%s", check->comparison.scope);
    if (may_update && (counts[WORSE] || counts[BETTER] || counts[NEW]))
        puts("To store these answers, run `recbench check --update`.");
    printf("%s%s: %zu of %zu question%s %s.%s%s\n", markdown ? "\n" : "", outcome,
           check->failures.count ?: check->saved_check_count, check->saved_check_count,
           check->saved_check_count == 1 ? "" : "s",
           !check->failures.count ? "held"
           : check->was_updated   ? "got worse"
                                  : "did not hold",
           counted(check->known_overflows, "is a known overflow", "are known overflows"),
           counted(check->known_inconclusive, "is inconclusive", "are inconclusive"));
}
