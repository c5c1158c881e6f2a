#include "measure/search.h"

#include "base/parse.h"

#include <math.h>

/* The approach to a predicted threshold: each probe is this many times the last, from one that is
 * sure to be cheap. They refine the prediction, and forecast what the last will cost. */
enum { APPROACH_FACTOR = 8, CHEAP_N = 20000 };

/* A run's peak strays from the straight line by the depth of malloc, when it is last called. */
enum { PEAK_NOISE_BYTES = 256, FEW_ALLOCATIONS = 4, LONGEST_STAIR = 10 };

/* Bignum work is about quadratic in n. The cap keeps a noisy time from ruling a probe out. */
static const double STEEPEST_TIME_EXPONENT = 2.2;

/* Far past any stack, yet adding it to an n cannot wrap. */
static const double LONGEST_LEAP = 0x1p61;

struct walk {
    const struct search *search;
    struct threshold seen;
    double slope;
    size_t headroom, allocations;  /* at seen.completes_at */
    double seconds, time_exponent; /* likewise */
};

struct threshold threshold_unknown(bool linear) {
    return (struct threshold){
        .completes_at = NO_N, .overflows_at = NO_N, .estimated_at = NO_N, .linear = linear};
}

void threshold_observe(struct threshold *seen, unsigned long n, const struct outcome *outcome) {
    seen->probes++;
    if (outcome->status == RUN_OK) {
        if (seen->completes_at == NO_N || n > seen->completes_at)
            seen->completes_at = n;
    } else if (!is_too_deep(outcome->status)) {
        seen->stop = *outcome;
        seen->stopped_at = n;
    } else if (n < seen->overflows_at) {
        seen->overflows_at = n;
        seen->limited_by = outcome->status;
    }
}

enum threshold_status threshold_status(const struct threshold *seen) {
    if (is_fault(seen->stop.status))
        return THRESHOLD_FAULT;
    if (seen->overflows_at == NO_N)
        return seen->linear ? THRESHOLD_TOO_SLOW : THRESHOLD_NONE;
    /* NO_N + 1 is 0: a case that overflows at 0 is exact too. */
    if (seen->completes_at + 1 == seen->overflows_at)
        return THRESHOLD_EXACT;
    return seen->completes_at + 1 > seen->overflows_at ? THRESHOLD_IRREGULAR : THRESHOLD_TOO_SLOW;
}

static bool is_open(const struct walk *walk) {
    return walk->seen.stop.status == RUN_OK &&
           walk->seen.completes_at + 1 < walk->seen.overflows_at;
}

static double forecast_seconds(const struct walk *walk, unsigned long n) {
    unsigned long known = walk->seen.completes_at;
    return known == NO_N || known == 0
               ? 0
               : walk->seconds * pow((double)n / (double)known, walk->time_exponent);
}

/* Frames come in whole words, each for a few levels. A fitted slope near such a fraction is that
 * fraction plus noise, and a million levels would multiply the noise. */
static double likely_slope(double fitted) {
    for (int levels = 1; levels <= LONGEST_STAIR; levels++) {
        double slope = round(fitted * levels / sizeof(void *)) * sizeof(void *) / levels;
        if (fabs(slope - fitted) <= fmin(0.25, fitted / 30))
            return slope;
    }
    return fitted;
}

/* Learns from a run that completed at twice the last n or more. */
static void refine(struct walk *walk, unsigned long known, unsigned long n,
                   const struct outcome *outcome) {
    double levels = (double)(n - known), rise = (double)walk->headroom - (double)outcome->headroom;
    if (walk->seen.linear && rise > 0 && fabs(rise - walk->slope * levels) > 2 * PEAK_NOISE_BYTES)
        walk->slope = rise / levels;
    if (walk->seconds > 0) {
        double exponent = log(outcome->seconds / walk->seconds) / log((double)n / (double)known);
        walk->time_exponent = fmax(1, fmin(STEEPEST_TIME_EXPONENT, exponent));
    }
}

/* Whether the case completed at n. */
static bool try_n(struct walk *walk, unsigned long n) {
    unsigned long known = walk->seen.completes_at;
    double growth = known != NO_N && known > 0 ? (double)n / (double)known : 1;
    double limit = walk->search->seconds;
    /* Once it is close, the dearest probe has been paid for: finish. */
    if (limit > 0 && growth > 1.1 && forecast_seconds(walk, n) > limit) {
        walk->seen.stop.status = RUN_TIMEOUT;
        walk->seen.stopped_at = n;
        return false;
    }
    struct outcome outcome = walk->search->probe(walk->search->context, n);
    threshold_observe(&walk->seen, n, &outcome);
    if (outcome.status != RUN_OK)
        return false;
    if (growth >= 2)
        refine(walk, known, n, &outcome);
    walk->seconds = outcome.seconds;
    walk->headroom = outcome.headroom;
    walk->allocations = outcome.allocations;
    return true;
}

static unsigned long midpoint(const struct threshold *seen) {
    unsigned long low = seen->completes_at + 1;
    return low + (seen->overflows_at - low) / 2;
}

static unsigned long predicted(const struct walk *walk) {
    bool has_run = walk->seen.completes_at != NO_N;
    double room = (double)(has_run ? walk->headroom : walk->search->stack_bytes);
    double levels = fmin(room / walk->slope, LONGEST_LEAP);
    return (has_run ? walk->seen.completes_at : 0) + (unsigned long)levels;
}

static void approach(struct walk *walk) {
    unsigned long divisor = APPROACH_FACTOR;
    while (predicted(walk) / divisor > CHEAP_N)
        divisor *= APPROACH_FACTOR;
    for (; divisor > 1; divisor /= APPROACH_FACTOR) {
        unsigned long n = predicted(walk) / divisor;
        if (n >= walk->seen.completes_at + 1 && !try_n(walk, n))
            return;
    }
}

/* Most predictions are right, so the neighbour comes first. The others miss by part of a stair,
 * or, if the case keeps calling malloc, by up to the noise. Where that is only a few levels, it
 * pays to start small: these are the runs that take seconds. */
static unsigned long stride_of(const struct walk *walk, int attempt) {
    if (attempt < 2)
        return 1;
    double miss = 4, noise = PEAK_NOISE_BYTES / walk->slope;
    if (walk->allocations > FEW_ALLOCATIONS)
        miss = noise > LONGEST_STAIR ? noise : 2;
    return (unsigned long)fmin(miss * pow(4, attempt - 2), LONGEST_LEAP);
}

/* Goes to the prediction, then gallops from it. A stride that would leave the bracket is replaced
 * by its midpoint, which turns the gallop into a bisection. */
static void search_linear(struct walk *walk) {
    struct threshold *seen = &walk->seen;
    walk->slope = likely_slope(walk->search->bytes_per_level);
    approach(walk);
    bool completed = seen->overflows_at == NO_N;
    for (int attempt = 0; is_open(walk); attempt++) {
        unsigned long stride = stride_of(walk, attempt), n = predicted(walk);
        if (!completed)
            n = seen->overflows_at - stride;
        else if (n < seen->completes_at + stride)
            n = seen->completes_at + stride;
        if (seen->overflows_at == NO_N && n > LARGEST_N) {
            seen->linear = false;
            return;
        }
        if (n < seen->completes_at + 1 || n >= seen->overflows_at)
            n = midpoint(seen);
        completed = try_n(walk, n);
    }
    if (threshold_status(seen) != THRESHOLD_TOO_SLOW)
        return;
    seen->estimated_at =
        predicted(walk) < seen->overflows_at ? predicted(walk) : seen->overflows_at - 1;
    seen->seconds_needed = forecast_seconds(walk, seen->estimated_at);
}

/* Climbs 1, 10, 100 ... to the range. Where library scratch may be what overflows, it climbs
 * 1, 3, 10 ... and goes on past an overflow, since a larger n may fit again. */
static void search_range(struct walk *walk) {
    const struct search *search = walk->search;
    for (unsigned long n = 1, rung = 0; walk->seen.stop.status == RUN_OK; rung++) {
        bool completed = try_n(walk, n);
        if (n >= search->range || (!completed && !search->may_be_irregular))
            break;
        double factor = !search->may_be_irregular ? 10 : rung % 2 ? 10 / 3.0 : 3;
        double next = round((double)n * factor);
        n = next < (double)search->range ? (unsigned long)next : search->range;
    }
    /* Running out of time above an overflow does not prevent narrowing it down. */
    if (walk->seen.stopped_at > walk->seen.overflows_at && !is_fault(walk->seen.stop.status))
        walk->seen.stop.status = RUN_OK;
    while (walk->seen.overflows_at != NO_N && is_open(walk))
        try_n(walk, midpoint(&walk->seen));
}

struct threshold search_threshold(const struct search *search) {
    struct walk walk = {.search = search,
                        .seen = threshold_unknown(search->bytes_per_level > 0),
                        .time_exponent = 1};
    if (walk.seen.linear)
        search_linear(&walk);
    else
        search_range(&walk);
    return walk.seen;
}
