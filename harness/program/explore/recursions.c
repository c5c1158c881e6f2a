/* Looks for the n at which a shape takes the most stack. That is the n at which it overflows, or
 * else the last one before the program's limit. */
#include "program/explore/recursions.h"

#include "program/explore/distinct.h"
#include "results/record.h"

#include <math.h>

enum {
    /* This input is short enough for a program that ignores long ones in silence. */
    SILENT_LIMIT_N = 240,
    /* A program's time may be quadratic or worse, so an unfinished run is retried at a far
     * smaller n. */
    MOST_RETRIES = 2,
    RETRY_DIVISOR = 16,
    SMALLER_N = DEEP_N / RETRY_DIVISOR,
    /* A stack that should have overflowed, and has not, is given this many ever larger n. */
    MOST_EXTRAPOLATIONS = 4,
    LEAST_EXTRAPOLATION_FACTOR = 2,
    /* Shapes tend to share their limits, so this many known ones are tried before bisecting. */
    MOST_KNOWN_LIMITS = 3,
    MOST_BISECTIONS = 26,
    /* Closing a gap of this many n takes enough runs to pay for unwinding one. */
    WIDE_GAP = 128,
    /* A simpler shape may lose one part in this many of the peak, with the frames of its prefix. */
    PEAK_TOLERANCE_DIVISOR = 8,
};

/* A run that is meant to overflow goes this far past the n that should fill the stack. */
static const double OVERSHOOT = 1.25;
/* A stack has stopped growing if it gains less than this share of what its slope promised. */
static const double LEAST_SHARE_OF_GAIN = 0.75;

struct attempt {
    struct oracle *oracle;
    struct recursions earlier;
    enum patience patience;
    struct recursion found;

    /* The program's limit, if it has one, is at least `passed_n` and less than `stopped_n`. */
    unsigned long passed_n, stopped_n;
    size_t passed_peak;
};

/* ---- Single runs */

static bool has_overflowed(const struct attempt *attempt) {
    return attempt->found.depth == UNLIMITED;
}

/* The stack that the program needs for the shape's sample, with nothing repeated. */
static size_t usual_peak(const struct attempt *attempt) {
    const struct trial *trial = &attempt->found.candidate.input.sample->trial;
    return trial->ending == ACCEPTED ? trial->peak : attempt->oracle->least_peak;
}

static bool is_above_start_up(const struct attempt *attempt, size_t peak) {
    return peak > attempt->oracle->least_peak + NOISE_BYTES;
}

/* Makes a run, and keeps the worst that any run has shown. */
static struct trial run_at(struct attempt *attempt, unsigned long n) {
    struct recursion *found = &attempt->found;
    struct trial_request request = {.n = n, .patience = attempt->patience};
    struct trial trial = measure(attempt->oracle, found->candidate.input, request);
    if (trial.ending == OVERFLOWED) {
        found->depth = UNLIMITED;
        found->peak_n = n;
        if (trial.cycle.count > 0)
            found->cycle = trial.cycle;
    } else if (trial.ending != UNFINISHED && trial.peak > found->peak) {
        found->peak = trial.peak;
        found->peak_n = n;
    }
    if (trial.ending == REJECTED && n < attempt->stopped_n)
        attempt->stopped_n = n;
    if (trial.has_gone_wrong)
        found->has_gone_wrong = true;
    return trial;
}

/* The frames that are left when a program exits have been overwritten on the way back. So the input
 * is run again on a stack that ends just short of its peak, and is unwound at the fault. */
static struct sites cycle_at(const struct attempt *attempt, unsigned long n, size_t peak) {
    if (!is_above_start_up(attempt, peak))
        return (struct sites){0};
    struct trial_request request = {.n = n, .below_peak = peak, .patience = attempt->patience};
    return measure(attempt->oracle, attempt->found.candidate.input, request).cycle;
}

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

/* ---- A limit
 *
 * A program that refuses a large n may still overflow on a smaller one. It may check the length of
 * its input first, or recurse over its tree only after a parse that succeeded. */

/* Moves one of the two bounds on the limit to n, unless n lies outside them. */
static void narrow_limit(struct attempt *attempt, unsigned long n) {
    if (n <= attempt->passed_n || n >= attempt->stopped_n || has_overflowed(attempt))
        return;
    struct trial trial = run_at(attempt, n);
    bool has_passed = trial.ending == ACCEPTED;
    /* A program that gives no sign has stopped if it takes less stack than for a smaller n. */
    if (attempt->oracle->accepts_anything && trial.peak + NOISE_BYTES < attempt->passed_peak)
        has_passed = false;
    if (has_passed) {
        attempt->passed_n = n;
        attempt->passed_peak = trial.peak;
    } else {
        attempt->stopped_n = n;
    }
}

static void try_known_limits(struct attempt *attempt) {
    int tried = 0;
    for (size_t i = 0; i < attempt->earlier.count && tried < MOST_KNOWN_LIMITS; i++) {
        unsigned long limit = attempt->earlier.items[i].limit;
        if (limit <= attempt->passed_n || limit >= attempt->stopped_n)
            continue;
        narrow_limit(attempt, limit);
        narrow_limit(attempt, limit + 1);
        tried++;
    }
}

/* Whether the shape is a duplicate even if the program goes on to just below `stopped_n`. */
static bool is_duplicate_at_worst(const struct attempt *attempt, struct sites cycle) {
    double growth = (double)attempt->stopped_n / (double)attempt->passed_n;
    struct recursion at_worst = attempt->found;
    at_worst.cycle = cycle;
    at_worst.peak = (size_t)(growth * (double)attempt->passed_peak);
    at_worst.depth = at_worst.peak < attempt->oracle->stack_bytes ? LIMITED : UNLIMITED;
    return cycle.count > 0 && is_duplicate_of_simpler(attempt->earlier, &at_worst);
}

static void find_limit(struct attempt *attempt) {
    try_known_limits(attempt);
    struct sites cycle = {0};
    bool is_unwound = false;
    for (int step = 0; step < MOST_BISECTIONS; step++) {
        unsigned long low = attempt->passed_n;
        unsigned long high = attempt->stopped_n;
        if (low + 1 >= high) {
            attempt->found.limit = low;
            return;
        }
        /* If half the limit takes no more stack than a sample, then the whole limit is harmless. */
        if (high <= 2 * low && attempt->passed_peak <= usual_peak(attempt) + NOISE_BYTES)
            return;
        if (high <= 2 * low && high - low > WIDE_GAP && !is_unwound) {
            cycle = cycle_at(attempt, low, attempt->passed_peak);
            is_unwound = true;
        }
        if (is_duplicate_at_worst(attempt, cycle))
            return;
        narrow_limit(attempt, (unsigned long)ceil(sqrt((double)low * (double)(high - 1))));
    }
}

/* Returns whether the program has a limit for a shape that it has refused at some n. */
static bool follow_refusal(struct attempt *attempt) {
    /* A clean rejection that starts at a very small n is a rule of the grammar, and not a limit. */
    narrow_limit(attempt, SMALLEST_LIMIT);
    if (attempt->passed_n < SMALLEST_LIMIT)
        return attempt->found.has_gone_wrong;
    find_limit(attempt);
    return true;
}

/* A program that accepts anything may have refused the long input without a sign. */
static void follow_silence(struct attempt *attempt, size_t deep_peak) {
    attempt->stopped_n = attempt->found.candidate.n;
    narrow_limit(attempt, SILENT_LIMIT_N);
    if (attempt->passed_peak > deep_peak + NOISE_BYTES)
        find_limit(attempt);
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

static struct recursion make_attempt(struct attempt attempt) {
    struct recursion *found = &attempt.found;
    attempt.stopped_n = NONE;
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
    size_t usual_recursion_bytes = found->candidate.input.sample->trial.recursion_bytes;
    if (has_limit || found->cycle.count > 0 || deep.recursion_bytes > usual_recursion_bytes)
        found->depth = LIMITED;
    return *found;
}

struct recursion try_candidate(struct oracle *oracle, struct candidate candidate,
                               struct recursions earlier, enum patience patience) {
    return make_attempt((struct attempt){
        .oracle = oracle, .earlier = earlier, .patience = patience, .found.candidate = candidate});
}

static bool is_as_deep(const struct recursion *simpler, const struct recursion *original) {
    size_t tolerance = NOISE_BYTES + original->peak / PEAK_TOLERANCE_DIVISOR;
    return simpler->peak + tolerance >= original->peak;
}

static bool is_same_recursion(const struct recursion *simpler, const struct recursion *original) {
    if (simpler->depth != original->depth || simpler->cycle.count != original->cycle.count ||
        !sites_are_within(&simpler->cycle, &original->cycle))
        return false;
    return original->depth != LIMITED ||
           (is_as_deep(simpler, original) && simpler->has_gone_wrong == original->has_gone_wrong);
}

/* A shape is as dangerous as the original if it goes as deep at the n where that one went deepest.
 * Only a limit that shows no cycle, or that ends badly, has to be looked for again. */
static struct recursion try_like(struct oracle *oracle, struct candidate simpler,
                                 struct recursion *original) {
    struct attempt attempt = {
        .oracle = oracle, .earlier = {original, 1}, .found.candidate = simpler};
    if (original->depth == LIMITED && (original->cycle.count == 0 || original->has_gone_wrong))
        return make_attempt(attempt);

    attempt.patience = LONG_WAIT;
    struct trial trial = run_at(&attempt, original->peak_n);
    bool has_finished = trial.ending == ACCEPTED || trial.ending == REJECTED;
    if (has_finished && original->depth != UNLIMITED && is_as_deep(&attempt.found, original)) {
        attempt.found.depth = original->depth;
        attempt.found.limit = original->limit;
        attempt.found.cycle = cycle_at(&attempt, original->peak_n, trial.peak);
    }
    return attempt.found;
}

bool adopt_if_alike(struct oracle *oracle, struct recursion *recursion, struct candidate simpler) {
    simpler.is_valid = recursion->candidate.is_valid;
    simpler.n = recursion->candidate.n;
    /* Most simpler shapes are not valid, and one cheap run shows that. */
    if (simpler.is_valid && !oracle->accepts_anything && !accepts(oracle, simpler.input, SHALLOW_N))
        return false;
    struct recursion found = try_like(oracle, simpler, recursion);
    if (!is_same_recursion(&found, recursion))
        return false;
    found.had_full_time = recursion->had_full_time;
    *recursion = found;
    return true;
}

struct recursion at_a_smaller_n(struct oracle *oracle, struct recursion recursion) {
    if (recursion.depth == LIMITED || recursion.cycle.count == 0 || recursion.peak_n <= SMALLER_N)
        return recursion;
    struct attempt attempt = {.oracle = oracle, .found.candidate = recursion.candidate};
    struct trial trial = run_at(&attempt, SMALLER_N);
    if (trial.ending == ACCEPTED || trial.ending == REJECTED) {
        attempt.found.depth = GROWING;
        attempt.found.cycle = cycle_at(&attempt, SMALLER_N, trial.peak);
    }
    return attempt.found.cycle.count > 0 ? attempt.found : recursion;
}
