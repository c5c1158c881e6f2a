#include "depth/confirmation.h"

#include "base/memory.h"

bool confirm_completion(struct search *search, unsigned long n, bool tries_damage) {
    struct run_history *history = search->history;
    if (history->subject->name.kind == SUBJECT_CASE || n == NONE)
        return true;
    struct run_request request = run_request_at(n, search->findings.stack_bytes);
    request.scans_memory = true;
    request.tries_damage = tries_damage && history->subject->has_input;
    const struct observation *scanned = NULL;
    for (size_t i = 0; i < search->findings.runs.count && !request.tries_damage; i++)
        if (search->findings.runs.items[i].n == n &&
            program_details_of(&search->findings.runs.items[i]).was_scanned)
            scanned = &search->findings.runs.items[i];
    struct observation run = scanned ? *scanned : run_afresh(history, request);
    struct program_details details = program_details_of(&run);
    bool is_news = (details.found_hidden_stack && !history->always_scans) ||
                   (details.refused_silently && !history->always_damages);
    history->always_scans |= details.found_hidden_stack;
    history->always_damages |= details.refused_silently;
    if (is_news)
        history->ordinary_runs.count = history->flat_heap_runs.count = 0;
    else if (!scanned)
        APPEND(search->findings.runs, run);
    return !is_news;
}

void compare_with_plain_runs(struct search *search) {
    struct observations runs = search->findings.runs;
    enum { CHECKED = 2 };
    const struct observation *checked[CHECKED] = {first_that(runs, refused, 0),
                                                  last_that(runs, survived, NONE)};
    for (size_t i = 0; i < CHECKED && search->history->subject->name.kind != SUBJECT_CASE; i++) {
        if (!checked[i])
            continue;
        struct observation *traced = &runs.items[checked[i] - runs.items];
        struct run_request request = run_request_at(traced->n, traced->stack_bytes);
        request.is_untraced = true;
        struct observation plain = run_afresh(search->history, request);
        /* A silent refusal shows only under the tracer, so a plain run of it completes. */
        enum status expected =
            program_details_of(traced).refused_silently ? STATUS_OK : traced->status;
        if (plain.status != expected && !traced->doubt)
            traced->doubt = permanent_text(
                "at n = %s it ends with %s under the tracer, but with %s "
                "in a plain run%s%s. It may be "
                "disturbed by signals or by timing",
                count_text(traced->n), status_names[traced->status], status_names[plain.status],
                plain.cause ? ": " : "", plain.cause ?: "");
    }
}
