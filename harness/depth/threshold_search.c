/* The search for a threshold. */
#include "depth/measures.h"

#include "depth/cycle.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"
#include "depth/confirmation.h"
#include "base/memory.h"
#include "results/warnings.h"

#include <math.h>

enum {
    FURTHEST_SCOUTED_N = 5121,
    /* A line that has risen this far has a slope that is good enough to leap by. */
    CLEAR_RISE_BYTES = 48 * NOISE_BYTES,
    /* A run at this fraction of a line's end checks the line, and shows what the end will cost. */
    APPROACH_DIVISOR = 8,
    /* A run that is too short to time says nothing of one that is more than this many times it. */
    LONGEST_BLIND_LEAP = 64,
    /* A JIT's frames are small only when it is lucky, and a limit is worked out from this n. */
    RUNS_AT_HALF = 4,
};

static bool has_scouted_enough(const struct findings *findings) {
    const struct observation *last = last_that(findings->runs, any_ending, NONE);
    return last && (!completed(last->status) || last->n >= FURTHEST_SCOUTED_N ||
                    (last->peak_stack > findings->runs.items->peak_stack + CLEAR_RISE_BYTES &&
                     curve_below(findings, NONE).kind >= GROWTH_LINEAR));
}

/* One look serves every size of stack. A program's runs stand only for the stack that they were on,
 * so it is scouted on the largest that was asked for. */
static void scout(struct search *search) {
    struct logbook *book = search->book;
    struct goal goal = search->findings.goal;
    size_t stack_bytes = book->subject->may_vary ? book->limits.stack_bytes : roomy_stack(book);
    struct search scouting = {book, search->request, {goal, .stack_bytes = stack_bytes}};
    climb(&scouting, goal.is_fixed || goal.exponential ? goal.reach : LARGEST_N,
          has_scouted_enough);
    search->findings.scouted = scouting.findings.runs;
}

/* It also sees what the proofs and the cycle need, so that they need no runs of their own. */
static void repeat(struct search *search, unsigned long n) {
    struct probe probe = probe_at(n, search->findings.stack_bytes);
    probe.backtrace = search->request->wants_cycle;
    probe.scans_memory = true;
    APPEND(search->findings.runs, logbook_repeat(search->book, probe));
}

/* Goes straight for the end of a linear stack, for as long as the line holds. Returns how many runs
 * it has made near there. */
static int follow_line(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long planned =
        findings->stack_bytes > SMALL_STACK_BYTES ? search->request->estimates_above : NONE;
    if (findings->goal.has_range && findings->goal.reach > planned)
        planned = findings->goal.reach;
    int misses = 0;
    while (search_is_open(search) && !first_that(findings->runs, too_deep, 0)) {
        struct curve curve = curve_below(findings, NONE);
        if (!is_a_recursion(curve.line) || curve.fell)
            break;
        const struct observation *last = last_that(findings->runs, completed, NONE);
        unsigned long n;
        if (last) {
            n = next_in_bracket((struct bracket){last, last->n + 1, NONE}, curve.line, &misses);
        } else {
            last = last_that(findings->scouted, completed, NONE);
            double room =
                (double)findings->stack_bytes - (double)(last->peak_stack + last->reserve);
            n = end_of_line(curve.line, last->n,
                            fmin(room, (double)last->headroom) - curve.line.above);
            if (n / APPROACH_DIVISOR > last->n)
                n /= APPROACH_DIVISOR;
            else
                misses++;
        }
        if (n / LONGEST_BLIND_LEAP > last->n) {
            n = LONGEST_BLIND_LEAP * last->n;
            misses = 0;
        }
        if (n < findings->goal.first_n || n >= n_of(first_that(findings->scouted, too_deep, 0)) ||
            (findings->goal.is_fixed && n > findings->goal.reach))
            break;
        if (n > planned && was_tried(findings->runs, planned))
            search_skip(search, n, STOP_PLAN);
        else
            search_try(search, n < planned ? n : planned);
    }
    /* An estimate starts from a run on this stack. */
    if (!search_is_open(search) && !last_that(findings->runs, completed, NONE))
        repeat(search, n_of(last_that(findings->scouted, completed, NONE)));
    return misses;
}

/* An exponential subject's reach is too short to fit a line to, so a close-up tells if it grows. */
static void try_top_first(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long reach = findings->goal.reach;
    if (n_of(last_that(findings->scouted, completed, NONE)) != reach || !search_try(search, reach))
        return;
    take_close_up(search);
    if (!first_that(findings->runs, too_deep, 0) && must_go_further(findings))
        search_try(search, rung_above(reach));
}

static void pin_boundaries(struct search *search, int misses) {
    unsigned long first_n = search->findings.goal.first_n;
    pin(search, (struct hurdle){first_n, completed, 0}, misses);
    pin(search, (struct hurdle){first_n, survived, 0}, 0);
}

/* Covers the reach, and goes on for as long as a safe verdict needs. */
static void cover_reach(struct search *search) {
    const struct findings *findings = &search->findings;
    for (unsigned long top = findings->goal.reach;
         top != NONE && search_is_open(search) && !search_has_overflowed(search);) {
        climb(search, top, NULL);
        find_cut(search);
        pin_boundaries(search, 0);
        unsigned long tried_to = n_of(last_that(findings->runs, any_ending, NONE));
        top = tried_to > top ? tried_to : must_go_further(findings) ? rung_above(top) : NONE;
    }
}

/* Where scratch space is what overflows, a larger n may fit again. */
static void look_past_overflow(struct search *search) {
    struct findings *findings = &search->findings;
    unsigned long boundary = n_of(first_that(findings->runs, overflowed, 0));
    struct curve curve = curve_below(findings, boundary);
    if (!search_is_open(search) || boundary >= findings->goal.reach / 2 ||
        is_a_recursion(curve.line) || curve.kind == GROWTH_SUPERLINEAR)
        return;
    struct observation run =
        logbook_run(search->book, probe_at(findings->goal.reach, findings->stack_bytes));
    if (is_evidence(run.status))
        APPEND(findings->runs, run);
}

/* For a subject that may vary: runs the boundary again and, if it moves, backs off to half. */
static void confirm_boundary(struct search *search) {
    const struct findings *findings = &search->findings;
    struct hurdle hurdle = {findings->goal.first_n, completed, 0};
    struct bracket bracket = bracket_of(findings->runs, hurdle);
    if (!search_is_open(search) || bracket.high == NONE || !bracket.low)
        return;
    const unsigned long again[] = {bracket.high - 1, bracket.high};
    for (size_t i = 0; i < COUNT_OF(again) && !boundary_moves(findings->runs); i++)
        repeat(search, again[i]);
    for (unsigned long half; boundary_moves(findings->runs) && search_is_open(search) &&
                             (half = bracket_of(findings->runs, hurdle).high / 2) &&
                             !was_tried(findings->runs, half);)
        for (int tries = search_try(search, half) ? RUNS_AT_HALF : 0;
             tries > 1 && bracket_of(findings->runs, hurdle).high > half; tries--)
            repeat(search, half);
}

/* Every rung is really run, whatever a forecast says, unless the answer is already no. */
static void cover_up_to(struct search *search, unsigned long top) {
    struct findings *findings = &search->findings;
    for (unsigned long n; n_of(first_that(findings->runs, too_deep, 0)) > top &&
                          n_of(first_failure(findings->runs)) > top &&
                          (n = next_rung(findings->runs, findings->goal.first_n, top)) != NONE;)
        APPEND(findings->runs, logbook_run(search->book, probe_at(n, findings->stack_bytes)));
}

/* Returns false if the search must start again. */
static bool gather_proofs(struct search *search, unsigned long at_least) {
    const struct findings *findings = &search->findings;
    unsigned long boundary = n_of(first_that(findings->runs, too_deep, 0));
    bool may_be_safe = search_is_open(search) && !search_has_overflowed(search);
    if (at_least < boundary && was_tried(findings->runs, at_least) && findings->goal.has_input) {
        if (!examine(search, at_least, true))
            return false;
        /* Not one of the runs, since it may lie past the reach. */
        search->findings.past_at_least =
            logbook_run(search->book, probe_at(at_least + LONGEST_STAIR, findings->stack_bytes));
    }
    if (boundary_moves(findings->runs))
        boundary = boundary / 2 + 1;
    if (!examine(search, n_of(last_that(findings->runs, completed, boundary)), may_be_safe))
        return false;
    if (may_be_safe)
        compare_with_plain_runs(search);
    return true;
}

/* A recursion overflows on its way down, so a run just past the boundary is often quick even where
 * the run that completes is far too slow. If the estimate was too low and this run times out, it
 * shows nothing, and the findings stay as they were. */
static void run_just_past(struct search *search, unsigned long estimate) {
    /* Estimates that could be checked were within 0.01%, so this leaves ten times that. */
    enum { MARGIN_DIVISOR = 1000 };
    unsigned long n = estimate + estimate / MARGIN_DIVISOR + LONGEST_STAIR;
    struct probe probe = {.n = n, .limits = search->book->limits};
    probe.limits.stack_bytes = search->findings.stack_bytes;
    /* It stays out of the log, or the search for growth would try to complete it on a larger
     * stack. */
    struct observation run = search->book->subject->run(search->book->subject, &probe);
    if (run.status != STATUS_TIMEOUT)
        APPEND(search->findings.runs, run);
}

static void add_cycle(struct record *record, struct logbook *book, struct evidence runs) {
    struct threshold *threshold = &record->threshold;
    struct probe probe = probe_at(threshold->overflows_at, record->stack_limit_bytes);
    probe.backtrace = true;
    const struct backtrace *backtrace = NULL;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        backtrace = each->n == probe.n && each->backtrace ? each->backtrace : backtrace;
    /* Where the boundary moves from run to run, only a larger n is sure to overflow again. */
    for (int tries = record->status == STATUS_IRREGULAR ? 3 : 1;
         tries-- && !backtrace && probe.n <= LARGEST_N; probe.n *= 2) {
        backtrace = logbook_repeat(book, probe).backtrace;
        threshold->probes++;
    }
    if (!backtrace)
        return;
    struct frame largest = largest_frame_in(backtrace);
    size_t room =
        threshold->own_stack_bytes == NONE ? record->stack_limit_bytes : threshold->own_stack_bytes;
    if (largest.bytes != NONE && largest.bytes > room / 4)
        add_warning(record, lasting_text("one frame of %s takes %s", largest.function ?: largest.module ?: "?",
                                         size_text((double)largest.bytes).chars));
    threshold->cycle = fewest_levels_of(cycle_in(backtrace), threshold->bytes_per_level);
    threshold->cycle_levels = levels_in(threshold->cycle, threshold->bytes_per_level);
}

/* A recursion that turns back is seen on a stack that ends just short of its peak. That run is no
 * evidence, so it is not logged. */
static void add_safe_cycle(struct record *record, struct logbook *book, struct evidence runs) {
    const struct observation *deepest = runs.items;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        deepest = each->peak_stack > deepest->peak_stack ? each : deepest;
    if (deepest->peak_stack <= first_that(book->ordinary, any_ending, 0)->peak_stack + NOISE_BYTES)
        return;
    struct probe probe = {deepest->n, book->limits, .backtrace = true};
    end_short_of(&probe, deepest->peak_stack, deepest->reserve);
    const struct backtrace *backtrace = book->subject->run(book->subject, &probe).backtrace;
    record->threshold.probes++;
    if (backtrace)
        record->threshold.cycle =
            fewest_levels_of(cycle_in(backtrace), record->threshold.bytes_per_level);
}

struct record measure_threshold(struct logbook *book, const struct request *request,
                                size_t stack_bytes, const char **shortfall) {
    struct goal goal = goal_for_threshold(book->subject, request, stack_bytes);
    struct search search = {book, request, {goal, .stack_bytes = stack_bytes}};
    unsigned long at_least = request->at_least > goal.first_n ? request->at_least : goal.first_n;
    scout(&search);
    if (goal.exponential)
        try_top_first(&search);
    else
        pin_boundaries(&search, follow_line(&search));
    if (at_least != NONE) {
        cover_up_to(&search, at_least);
        pin_boundaries(&search, 0);
    }
    cover_reach(&search);
    try_first_descent(&search);
    revisit_trouble(&search);
    pin_boundaries(&search, 0);
    cover_reach(&search);
    look_past_overflow(&search);
    if (book->subject->may_vary)
        confirm_boundary(&search);
    if (!gather_proofs(&search, at_least)) {
        search_free(&search);
        return measure_threshold(book, request, stack_bytes, shortfall);
    }
    if (at_least != NONE)
        *shortfall = shortfall_from(&search.findings, at_least);
    struct record record = judge_threshold(book->subject->name, &search.findings);
    if (request->confirms_estimate && record.threshold.estimated_at != NONE) {
        run_just_past(&search, record.threshold.estimated_at);
        record = judge_threshold(book->subject->name, &search.findings);
    }
    if (request->wants_cycle && record.threshold.verdict == VERDICT_OVERFLOWS)
        add_cycle(&record, book, search.findings.runs);
    else if (request->wants_any_cycle && search.findings.runs.count)
        add_safe_cycle(&record, book, search.findings.runs);
    search_free(&search);
    return record;
}
