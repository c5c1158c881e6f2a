#include "measure/boundary.h"

#include "analysis/prediction.h"
#include "model/memory.h"

#include <math.h>

/* Code may recurse, or refuse, only for every second, third or fourth n. Below an overflow, longer
 * periods are worth the runs, since a limit will be recommended. */
static const unsigned long periods[] = {2,  3,  4,   5,   7,    8,    9,   10,
                                        12, 16, 100, 240, 1000, 1024, 5040};
enum { SHORT_PERIODS = 3 };

bool search_is_open(const struct search *search) {
    return search->findings.skipped_for == STOP_NONE && !first_failure(search->findings.runs);
}

bool search_has_overflowed(const struct search *search) {
    return first_that(search->findings.runs, overflowed, 0);
}

static bool skip(struct search *search, unsigned long n, enum stop reason) {
    search->findings.skipped_for = reason;
    search->findings.skipped_n = n;
    return false;
}

bool search_try(struct search *search, unsigned long n) {
    struct findings *findings = &search->findings;
    unsigned long known = n_of(last_that(findings->runs, survived, NONE));
    /* Once the search is close, its slowest run has already been made. */
    if (!search->request->ignores_clock && known != NONE && n > known + known / 10 &&
        forecast_seconds(findings->runs, n) > search->book->limits.seconds)
        return skip(search, n, STOP_TIME);
    APPEND(findings->runs, logbook_run(search->book, n, findings->stack_bytes));
    return search_is_open(search);
}

static struct bracket bracket_now(const struct search *search, ending_fn *passed) {
    const struct findings *findings = &search->findings;
    return bracket_of(findings->runs, passed, findings->goal.first_n, findings->slope);
}

static void close_in(struct search *search, ending_fn *passed, int misses) {
    for (struct bracket bracket = bracket_now(search, passed);
         bracket.high != NONE && !is_pinned(&bracket) &&
         search_try(search, closing_n(&bracket, search->findings.stack_bytes, &misses));)
        bracket = bracket_now(search, passed);
}

/* A line must hold over the whole range before its end is estimated. Only a hurried search stops
 * short of that, and not for a line so gentle that it may be a library's scratch space. */
static unsigned long last_planned_n(const struct search *search) {
    unsigned long planned = search->request->estimates_above, range = search->book->subject->range;
    bool is_hurried = search->request->usual_reach != NONE;
    return range > planned && (!is_hurried || search->findings.slope < SMALLEST_FRAME_BYTES)
               ? range
               : planned;
}

void follow_line(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long planned = last_planned_n(search);
    int misses = 0;
    while (search_is_open(search)) {
        struct bracket bracket = bracket_now(search, completed);
        if (bracket.high != NONE) {
            close_in(search, completed, misses);
            return;
        }
        if (bracket.slope < 0.6 * findings->slope || n_of(bracket.low) == LARGEST_N)
            return;
        unsigned long end = predicted_n(&bracket, findings->stack_bytes);
        unsigned long n = approach_n(&bracket, findings->stack_bytes);
        if (n == NONE)
            n = closing_n(&bracket, findings->stack_bytes, &misses);
        if (findings->goal.is_fixed && (n > end ? n : end) > findings->goal.reach)
            return;
        if (n > planned && findings->runs.count >= 2 && !can_be_extended(&bracket))
            return;
        /* An estimate needs two runs: one to start the line from, and one to check it. */
        if (n > planned && findings->runs.count >= 2)
            skip(search, n, STOP_PLAN);
        else if (n > planned)
            search_try(search, planned / (2 - findings->runs.count));
        else
            search_try(search, n);
    }
}

/* Bisects among the n that are a multiple of `period` below the first failure. */
static void bisect_with_period(struct search *search, ending_fn *passed, unsigned long period) {
    unsigned long high = bracket_now(search, passed).high;
    unsigned long fewest = 0, most = (high - search->findings.goal.first_n) / period + 1;
    while (most - fewest > 1) {
        unsigned long steps = fewest + (most - fewest) / 2, n = high - steps * period;
        if (!was_tried(search->findings.runs, n) && !search_try(search, n))
            return;
        if (bracket_now(search, passed).high == n)
            fewest = steps;
        else
            most = steps;
    }
}

/* A bisection that stepped on the wrong n can end far above the first failure. */
static bool find_lower_failure(struct search *search, ending_fn *passed) {
    unsigned long high = bracket_now(search, passed).high;
    size_t count = n_of(first_that(search->findings.runs, overflowed, 0)) == high
                       ? COUNT_OF(periods)
                       : SHORT_PERIODS;
    for (size_t i = 0; i < count && high >= search->findings.goal.first_n + periods[i]; i++) {
        unsigned long period = periods[i];
        if (!was_tried(search->findings.runs, high - period) && !search_try(search, high - period))
            return false;
        if (bracket_now(search, passed).high < high) {
            bisect_with_period(search, passed, period);
            return true;
        }
    }
    /* Perhaps it is the powers of two. */
    return count > SHORT_PERIODS && high / 2 > search->findings.goal.first_n &&
           !was_tried(search->findings.runs, high / 2) && search_try(search, high / 2) &&
           bracket_now(search, passed).high < high;
}

void pin_boundary(struct search *search, ending_fn *passed) {
    while (search_is_open(search)) {
        close_in(search, passed, 0);
        struct bracket bracket = bracket_now(search, passed);
        if (bracket.high == NONE || !search_is_open(search) ||
            is_explained(&bracket, search->findings.runs) || !find_lower_failure(search, passed))
            return;
    }
}

void confirm_boundary(struct search *search) {
    struct findings *findings = &search->findings;
    struct bracket bracket = bracket_now(search, completed);
    if (!search_is_open(search) || bracket.high == NONE || !bracket.low)
        return;
    unsigned long low = bracket.low->n, high = bracket.high;
    if (races_a_compiler(findings->runs)) {
        while (high > 1 && search_try(search, high / 2) &&
               bracket_now(search, completed).high < high)
            high = bracket_now(search, completed).high;
        return;
    }
    if (!search_try(search, low) || !search_try(search, high) || !search_try(search, low) ||
        !runs_disagree(findings->runs))
        return;
    for (unsigned long step = 1 + high / 100;; step *= 2) {
        high = bracket_now(search, completed).high;
        if (step > high / 2)
            return;
        unsigned long n = high - step;
        for (int run = 0; run < TRUSTED_RUNS && bracket_now(search, completed).high > n; run++)
            if (!search_try(search, n))
                return;
        if (is_trusted(findings->runs, n))
            return;
    }
}
