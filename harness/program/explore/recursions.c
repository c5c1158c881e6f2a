/* Looks for the n at which a shape takes the most stack. That is the n at which it overflows, or
 * else the last one before the program's limit. */
#include "program/explore/recursions.h"

#include "program/explore/depth_limit.h"
#include "program/explore/distinct.h"
#include "results/record.h"

enum {
    /* A program's time may be quadratic or worse, so an unfinished run is retried at a far
     * smaller n. */
    MOST_RETRIES = 2,
    RETRY_DIVISOR = 16,
    /* A stack that should have overflowed, and has not, is given this many ever larger n. */
    MOST_EXTRAPOLATIONS = 4,
    LEAST_EXTRAPOLATION_FACTOR = 2,
};

/* A run that is meant to overflow goes this far past the n that should fill the stack. */
static const double OVERSHOOT = 1.25;
/* A stack has stopped growing if it gains less than this share of what its slope promised. */
static const double LEAST_SHARE_OF_GAIN = 0.75;

/* Makes the first run, and lowers the candidate's n if the program cannot finish. */
static struct trial run_with_retries(struct attempt *attempt) {
    unsigned long *n = &attempt->found.candidate.n;
    unsigned long quick_n = attempt->found.candidate.quick_n;
    if (quick_n > 0 && quick_n < *n) {
        struct trial quick = run_at(attempt, quick_n);
        bool stands_out = quick.ending == ACCEPTED && quick.peak > usual_peak(attempt) + *n;
        if (stands_out || has_overflowed(attempt)) {
            *n = quick_n;
            return quick;
        }
    }
    struct trial trial = run_at(attempt, *n);
    for (int retries = 0; retries < MOST_RETRIES && trial.ending == UNFINISHED; retries++) {
        *n = *n / RETRY_DIVISOR + 1;
        trial = run_at(attempt, *n);
    }
    if (trial.ending == UNFINISHED)
        attempt->oracle->untried++;
    return trial;
}

/* ---- A stack that grows */

/* Runs the shape at an n that should fill the stack. The result stays GROWING if the runs are too
 * slow, and becomes SHALLOW again if the stack stops growing. */
static void extrapolate(struct attempt *attempt, double bytes_per_level) {
    struct recursion *found = &attempt->found;
    /* A thread's stack of a fixed size cannot be cut short, so only an overflow shows its cycle. */
    if (found->cycle.count == 0 && attempt->patience == SHORT_WAIT)
        attempt->patience = LONG_WAIT;

    for (int step = 0; step < MOST_EXTRAPOLATIONS; step++) {
        unsigned long old_n = found->peak_n;
        double old_peak = (double)found->peak;
        unsigned long n =
            (unsigned long)(OVERSHOOT * (double)attempt->oracle->stack_bytes / bytes_per_level);
        if (n < LEAST_EXTRAPOLATION_FACTOR * old_n)
            n = LEAST_EXTRAPOLATION_FACTOR * old_n;
        n = shape_lower_n_to_fit(found->candidate.input.shape, n, LARGEST_TRIED_BYTES);
        if (n <= old_n)
            return;
        struct trial trial = run_at(attempt, n);
        if (trial.ending == OVERFLOWED || trial.ending == UNFINISHED)
            return;
        double promised_gain = (double)(n - old_n) * bytes_per_level;
        if ((double)trial.peak - old_peak < LEAST_SHARE_OF_GAIN * promised_gain) {
            found->depth = SHALLOW;
            return;
        }
    }
}

/* The stack is growing if it gains more than a byte per level, both up to n and from n / 2 to n. A
 * recursion that has met its limit by n / 2 fails the second test. */
static void follow_growth(struct attempt *attempt, size_t peak) {
    struct recursion *found = &attempt->found;
    unsigned long n = found->candidate.n;
    if (peak <= usual_peak(attempt) + n)
        return;
    found->cycle = cycle_at(attempt, n, peak);
    found->depth = GROWING;
    struct recursion at_worst = *found;
    at_worst.depth = UNLIMITED;
    if (found->cycle.count > 0 && is_duplicate_of_simpler(attempt->earlier, &at_worst))
        return;

    unsigned long half_n = n - n / 2;
    struct trial halfway = run_at(attempt, half_n);
    if (has_overflowed(attempt))
        return;
    double bytes_per_level = ((double)peak - (double)halfway.peak) / (double)half_n;
    if (bytes_per_level <= 1)
        found->depth = SHALLOW;
    else
        extrapolate(attempt, bytes_per_level);
}

/* ---- The whole attempt */

/* The highest peak may be that of an error message, so the last n that passed is unwound too. */
static void find_cycle_of_limit(struct attempt *attempt) {
    struct recursion *found = &attempt->found;
    bool is_unwound = found->cycle.count > 0 && found->peak_n == found->candidate.n;
    if (!is_unwound)
        found->cycle = cycle_at(attempt, found->peak_n, found->peak);
    if (found->cycle.count == 0 && attempt->passed_n != found->peak_n)
        found->cycle = cycle_at(attempt, attempt->passed_n, attempt->passed_peak);
}

struct recursion try_candidate(struct oracle *oracle, struct candidate candidate,
                               struct recursions earlier, enum patience patience) {
    struct attempt attempt = {
        .oracle = oracle, .earlier = earlier, .patience = patience, .found.candidate = candidate};
    struct recursion *found = &attempt.found;
    attempt.stopped_n = NONE;
    attempt.rejected_n = NONE;
    found->candidate.n =
        shape_lower_n_to_fit(found->candidate.input.shape, found->candidate.n, LARGEST_TRIED_BYTES);
    struct trial deep = run_with_retries(&attempt);
    if (deep.ending == OVERFLOWED || deep.ending == UNFINISHED)
        return *found;
    follow_growth(&attempt, deep.peak);
    bool may_be_valid = found->candidate.is_valid || attempt.oracle->accepts_anything;
    if (found->depth != SHALLOW || !may_be_valid)
        return *found;

    bool has_limit = false;
    if (attempt.stopped_n != NONE)
        has_limit = follow_refusal(&attempt);
    else if (attempt.oracle->accepts_anything)
        follow_silence(&attempt, deep.peak);
    if (has_overflowed(&attempt))
        return *found;

    if (has_limit || found->peak > usual_peak(&attempt) + NOISE_BYTES)
        find_cycle_of_limit(&attempt);
    if (found->depth == GROWING)
        return *found;
    size_t usual_recursion_bytes = found->candidate.input.sample->trial.recursion_bytes;
    if (has_limit || found->cycle.count > 0 || deep.recursion_bytes > usual_recursion_bytes)
        found->depth = LIMITED;
    return *found;
}
