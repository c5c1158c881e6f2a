/* Tries the limits of earlier shapes first, and then bisects. */
#include "program/explore/depth_limit.h"

#include "program/explore/distinct.h"
#include "results/record.h"

#include <math.h>

enum {
    /* This input is short enough for a program that ignores long ones in silence. */
    SILENT_LIMIT_N = 240,
    /* Shapes tend to share their limits, so this many known ones are tried before bisecting. */
    MOST_KNOWN_LIMITS = 3,
    MOST_BISECTIONS = 26,
    /* Closing a gap of this many n takes enough runs to pay for unwinding one. */
    WIDE_GAP = 128,
    /* Runs beyond this n may be slow, so a limit there is found only as closely as matters. */
    HIGH_LIMIT = 1024,
};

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
        narrow_limit(attempt, attempt->earlier.items[i].refused_n);
        tried++;
    }
}

/* The most stack that n can take, if the stack grows in step with n. */
static size_t highest_peak_at(const struct attempt *attempt, unsigned long n) {
    return (size_t)((double)n / (double)attempt->passed_n * (double)attempt->passed_peak);
}

/* Whether the rest of the way to a high limit can neither fill the stack nor add more than noise.
 */
static bool is_close_enough(const struct attempt *attempt) {
    size_t highest_peak = highest_peak_at(attempt, attempt->stopped_n);
    return attempt->passed_n >= HIGH_LIMIT && highest_peak <= attempt->passed_peak + NOISE_BYTES &&
           highest_peak + NOISE_BYTES < attempt->oracle->stack_bytes;
}

/* Whether the upper bound comes from a run that did not finish, and so is no limit at all. */
static bool is_stopped_by_time(const struct attempt *attempt) {
    return !attempt->oracle->accepts_anything && attempt->stopped_n < attempt->rejected_n;
}

/* Whether the shape is a duplicate even if the program goes on to just below `stopped_n`. */
static bool is_duplicate_at_worst(const struct attempt *attempt, struct sites cycle) {
    struct recursion at_worst = attempt->found;
    at_worst.cycle = cycle;
    at_worst.peak = highest_peak_at(attempt, attempt->stopped_n);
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
        if (high <= 2 * low && is_stopped_by_time(attempt))
            return;
        if (low + 1 >= high || is_close_enough(attempt)) {
            attempt->found.limit = low;
            attempt->found.refused_n = high;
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

bool follow_refusal(struct attempt *attempt) {
    /* A clean rejection that starts at a very small n is a rule of the grammar, and not a limit. */
    narrow_limit(attempt, SMALLEST_LIMIT);
    if (attempt->passed_n < SMALLEST_LIMIT)
        return attempt->found.has_gone_wrong;
    find_limit(attempt);
    /* The stack may yet fill up between the last run that finished and the first refusal. */
    bool has_grown = attempt->passed_peak > usual_peak(attempt) + NOISE_BYTES;
    if (has_grown && !has_overflowed(attempt) && is_stopped_by_time(attempt) &&
        highest_peak_at(attempt, attempt->rejected_n) >= attempt->oracle->stack_bytes)
        attempt->found.depth = GROWING;
    return true;
}

void follow_silence(struct attempt *attempt, size_t deep_peak) {
    attempt->stopped_n = attempt->found.candidate.n;
    narrow_limit(attempt, SILENT_LIMIT_N);
    if (attempt->passed_peak > deep_peak + NOISE_BYTES)
        find_limit(attempt);
}
