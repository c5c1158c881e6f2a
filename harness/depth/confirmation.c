/* Runs some n again with more care: to see whether the boundary moves, to scan memory for hidden
 * stacks, to damage the input, and to compare with a run that is not traced. */
#include "depth/confirmation.h"

#include "base/memory.h"

/* With a JIT compiler the boundary moves from run to run, so only the n at half of it is trusted.
 * One completion there may still be luck, so that n must complete this many times. */
enum { RUNS_AT_HALF = 4 };

enum scrutiny { SCAN_MEMORY, SCAN_MEMORY_AND_DAMAGE_INPUT };

static bool searches_a_case(const struct search *search) {
    return search->history->subject->name.kind == SUBJECT_CASE;
}

static unsigned long first_n_not_completed(const struct findings *findings) {
    return bracket_of(findings->runs, must_complete(findings)).high;
}

/* A run that fails at half of the boundary lowers the boundary, so the next half is tried. */
static void back_off_to_half(struct search *search) {
    const struct findings *findings = &search->findings;
    while (boundary_moves(findings->runs) && search_is_open(search)) {
        unsigned long half = first_n_not_completed(findings) / 2;
        if (half == 0 || was_tried(findings->runs, half))
            return;
        if (!search_try(search, half))
            return;
        for (int runs = 1; runs < RUNS_AT_HALF && first_n_not_completed(findings) > half; runs++)
            search_repeat(search, half);
    }
}

void confirm_boundary(struct search *search) {
    const struct findings *findings = &search->findings;
    struct bracket bracket = bracket_of(findings->runs, must_complete(findings));
    if (!search_is_open(search) || bracket.high == NONE || !bracket.low)
        return;
    /* Either repeat may show that the boundary moves, and no more are needed after that. */
    if (!boundary_moves(findings->runs))
        search_repeat(search, bracket.high - 1);
    if (!boundary_moves(findings->runs))
        search_repeat(search, bracket.high);
    back_off_to_half(search);
}

/* Returns the latest run at n whose memory was scanned, or NULL. */
static const struct observation *scanned_run_at(struct observations runs, unsigned long n) {
    const struct observation *found = NULL;
    for (size_t i = 0; i < runs.count; i++)
        if (runs.items[i].n == n && program_details_of(&runs.items[i]).was_scanned)
            found = &runs.items[i];
    return found;
}

/* A run may reveal a hidden stack or a silent refusal that earlier runs did not look for. Those
 * runs are then forgotten, and all later ones look for it. Returns whether that happened. */
static bool forget_runs_if_misread(struct run_history *history, const struct observation *run) {
    struct program_details details = program_details_of(run);
    bool missed_stacks = details.found_hidden_stack && !history->always_scans;
    bool missed_refusals = details.refused_silently && !history->always_damages;
    if (!missed_stacks && !missed_refusals)
        return false;
    history->always_scans |= missed_stacks;
    history->always_damages |= missed_refusals;
    history->ordinary_runs.count = 0;
    history->flat_heap_runs.count = 0;
    return true;
}

/* Examines an n that completed, which may be NONE. Returns false if the search must start again. */
static bool confirm_completion(struct search *search, unsigned long n, enum scrutiny scrutiny) {
    struct run_history *history = search->history;
    if (searches_a_case(search) || n == NONE)
        return true;
    bool tries_damage = scrutiny == SCAN_MEMORY_AND_DAMAGE_INPUT && history->subject->has_input;
    const struct observation *scanned = scanned_run_at(search->findings.runs, n);
    if (scanned && !tries_damage)
        return !forget_runs_if_misread(history, scanned);

    struct run_request request = search_request(search, n);
    request.scans_memory = true;
    request.tries_damage = tries_damage;
    struct observation run = run_afresh(history, request);
    if (forget_runs_if_misread(history, &run))
        return false;
    APPEND(search->findings.runs, run);
    return true;
}

static struct observation run_plainly(struct search *search, unsigned long n) {
    struct run_request request = search_request(search, n);
    request.is_untraced = true;
    return run_afresh(search->history, request);
}

/* The tracer starts a stack lower than a plain run does, by no more than the run's reserve. So a
 * program that checks how much stack it has left refuses a little later in a plain run. Returns the
 * n by which it must have refused, or NONE if its stack does not grow towards the refusal. */
static unsigned long latest_plain_refusal(const struct findings *findings,
                                          const struct observation *refusal) {
    struct line_fit line = curve_below(findings, refusal->n).line;
    if (!is_a_recursion(line))
        return NONE;
    return end_of_line(line, refusal->n, (double)refusal->reserve) + MOST_LEVELS_PER_FRAME;
}

/* Tracing changes a program's signals and its timing. So this repeats one of the search's runs
 * without the tracer, and gives the run a doubt if the two end differently. `run` may be NULL. */
static void compare_with_plain_run(struct search *search, const struct observation *run) {
    if (!run)
        return;
    struct observation plain = run_plainly(search, run->n);
    /* A silent refusal shows only under the tracer, so a plain run of it completes. */
    enum status expected = program_details_of(run).refused_silently ? STATUS_OK : run->status;
    if (refused(expected) && completed(plain.status)) {
        unsigned long later_n = latest_plain_refusal(&search->findings, run);
        if (later_n != NONE)
            plain = run_plainly(search, later_n);
    }
    if (plain.status == expected || run->doubt)
        return;

    const char *cause = plain.cause ? permanent_text(": %s", plain.cause) : "";
    struct observations runs = search->findings.runs;
    size_t index = (size_t)(run - runs.items);
    runs.items[index].doubt = permanent_text(
        "at n = %s it ends with %s under the tracer, but with %s without the tracer%s. It may be "
        "disturbed by signals or by timing",
        count_text(run->n), status_names[run->status], status_names[plain.status], cause);
}

/* Gathers the evidence that a program read its input as deep as `at_least`. Returns false if the
 * search must start again. */
static bool confirm_at_least(struct search *search, unsigned long at_least) {
    if (!confirm_completion(search, at_least, SCAN_MEMORY_AND_DAMAGE_INPUT))
        return false;
    /* This run is kept apart from the others, since it may lie past the largest n to try. */
    struct run_request one_frame_deeper = search_request(search, at_least + MOST_LEVELS_PER_FRAME);
    search->findings.past_at_least = run_or_reuse(search->history, one_frame_deeper);
    return true;
}

bool confirm_runs_for_growth(struct search *search) {
    return confirm_completion(search, last_n_that(search->findings.runs, completed), SCAN_MEMORY);
}

bool confirm_runs_for_threshold(struct search *search, unsigned long at_least) {
    const struct findings *findings = &search->findings;
    unsigned long boundary = first_n_that(findings->runs, too_deep);
    bool may_be_safe = search_is_open(search) && !search_has_overflowed(search);

    bool may_meet_at_least = at_least < boundary && was_tried(findings->runs, at_least);
    if (may_meet_at_least && findings->bounds.has_input && !confirm_at_least(search, at_least))
        return false;

    /* Even an overflow needs the scan, because its recommended limit rests on this n. */
    unsigned long completes_at = surely_completes_below(findings->runs, boundary);
    enum scrutiny scrutiny = may_be_safe ? SCAN_MEMORY_AND_DAMAGE_INPUT : SCAN_MEMORY;
    if (!confirm_completion(search, completes_at, scrutiny))
        return false;

    if (may_be_safe && !searches_a_case(search)) {
        compare_with_plain_run(search, first_that(findings->runs, refused));
        compare_with_plain_run(search, last_that(findings->runs, survived));
    }
    return true;
}
