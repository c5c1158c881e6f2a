#include "depth/confirmation.h"

#include "base/memory.h"

bool examine(struct search *search, unsigned long n, bool tries_damage) {
    struct logbook *book = search->book;
    if (book->subject->name.kind == SUBJECT_CASE || n == NONE)
        return true;
    struct probe probe = probe_at(n, search->findings.stack_bytes);
    probe.scans_memory = true;
    probe.tries_damage = tries_damage && book->subject->has_input;
    const struct observation *scanned = NULL;
    for (size_t i = 0; i < search->findings.runs.count && !probe.tries_damage; i++)
        if (search->findings.runs.items[i].n == n && search->findings.runs.items[i].was_scanned)
            scanned = &search->findings.runs.items[i];
    struct observation run = scanned ? *scanned : logbook_repeat(book, probe);
    bool is_news =
        (run.found_hidden_stack && !book->always_scans) || (run.gave_up && !book->always_damages);
    book->always_scans |= run.found_hidden_stack;
    book->always_damages |= run.gave_up;
    if (is_news)
        book->ordinary.count = book->steady.count = 0;
    else if (!scanned)
        APPEND(search->findings.runs, run);
    return !is_news;
}

void compare_with_plain_runs(struct search *search) {
    struct evidence runs = search->findings.runs;
    enum { CHECKED = 2 };
    const struct observation *checked[CHECKED] = {first_that(runs, refused, 0),
                                                  last_that(runs, survived, NONE)};
    for (size_t i = 0; i < CHECKED && search->book->subject->name.kind != SUBJECT_CASE; i++) {
        if (!checked[i])
            continue;
        struct observation *traced = &runs.items[checked[i] - runs.items];
        struct probe probe = probe_at(traced->n, traced->stack_bytes);
        probe.is_plain = true;
        struct observation plain = logbook_repeat(search->book, probe);
        if (plain.status != (traced->gave_up ? STATUS_OK : traced->status) && !traced->doubt)
            traced->doubt = lasting_text("at n = %s it ends with %s under the tracer, but with %s "
                                         "in a plain run%s%s. It may be "
                                         "disturbed by signals or by timing",
                                         count_text(traced->n).chars, status_names[traced->status],
                                         status_names[plain.status], plain.cause ? ": " : "",
                                         plain.cause ?: "");
    }
}
