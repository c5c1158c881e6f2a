/* Runs a simpler shape where the original one went deepest, and compares what the two show. */
#include "program/explore/simpler_shapes.h"

#include "program/explore/attempt.h"
#include "program/explore/recursions.h"

#include <sys/param.h>

enum {
    /* Runs at this n are quick even if the program's time is quadratic. */
    SMALLER_N = DEEP_N / 16,
    /* A shape that goes less deep is run at this fraction of its n, unless that is quick as it is.
     */
    SMALLER_N_DIVISOR = 4,
    LEAST_SMALLER_N = 128,
    /* A simpler shape may lose one part in this many of the peak, with the frames of its prefix. */
    PEAK_TOLERANCE_DIVISOR = 8,
};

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

/* Most valid changes leave the peak as it was. One run on a stack that ends just short of that peak
 * then shows both the depth and the cycle. */
static bool reaches_same_peak(const struct attempt *attempt, const struct recursion *original) {
    struct sites cycle = cycle_at(attempt, original->peak_n, original->peak);
    return cycle.count > 0 && cycle.count == original->cycle.count &&
           sites_are_within(&cycle, &original->cycle);
}

/* A shape is as dangerous as the original if it goes as deep at the n where that one went deepest.
 * Only a limit that shows no cycle, or that ends badly, has to be looked for again. */
static struct recursion try_like(struct oracle *oracle, struct candidate simpler,
                                 struct recursion *original) {
    if (original->depth == LIMITED && (original->cycle.count == 0 || original->has_gone_wrong))
        return try_candidate(oracle, simpler, (struct recursions){original, 1}, SHORT_WAIT);

    struct attempt attempt = {.oracle = oracle, .patience = LONG_WAIT, .found.candidate = simpler};
    if (original->depth != UNLIMITED && reaches_same_peak(&attempt, original)) {
        attempt.found = *original;
        attempt.found.candidate = simpler;
        return attempt.found;
    }
    struct trial trial = run_at(&attempt, original->peak_n);
    bool has_finished = trial.ending == ACCEPTED || trial.ending == REJECTED;
    if (has_finished && original->depth != UNLIMITED && is_as_deep(&attempt.found, original)) {
        attempt.found.depth = original->depth;
        attempt.found.limit = original->limit;
        attempt.found.refused_n = original->refused_n;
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
    unsigned long n = MIN(SMALLER_N, recursion.peak_n / SMALLER_N_DIVISOR);
    if (recursion.cycle.count == 0 || recursion.has_gone_wrong || n < LEAST_SMALLER_N)
        return recursion;
    struct attempt attempt = {.oracle = oracle, .found.candidate = recursion.candidate};
    struct trial trial = run_at(&attempt, n);
    if (trial.ending == ACCEPTED || trial.ending == REJECTED) {
        attempt.found.depth = recursion.depth == LIMITED ? LIMITED : GROWING;
        attempt.found.cycle = cycle_at(&attempt, n, trial.peak);
    }
    bool shows_cycle = attempt.found.cycle.count > 0;
    /* Below its limit, a shape may show the cycle of another pass over the input. */
    if (recursion.depth == LIMITED)
        shows_cycle = sites_are_within(&recursion.cycle, &attempt.found.cycle);
    return shows_cycle ? attempt.found : recursion;
}
