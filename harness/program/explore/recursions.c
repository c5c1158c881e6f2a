/* Judges from a few runs whether a split recurses, whether it has a limit, and by what cycle. This
 * only chooses the shapes to list. Each of those gets its verdict later, from a full search. */
#include "program/explore/recursions.h"

#include "base/memory.h"
#include "results/record.h"

#include <stdlib.h>

enum {
    /* An error path or another library call can add this much stack with no recursion. */
    NOISE_BYTES = 1024,
    /* This n is below most limits, and deep enough to stand out from the program's start-up. */
    UNDER_A_LIMIT_N = 90,
    /* This input is short enough for a program that ignores long ones in silence. */
    SILENT_LIMIT_N = 240,
    /* A program's time may be quadratic or worse, so an unfinished run is retried at a far
     * smaller n. */
    MOST_RETRIES = 2,
    RETRY_DIVISOR = 16,
};

/* A split that is being tried. */
struct attempt {
    struct oracle *oracle;
    const struct literal_nest *shape;
    size_t usual_peak;
};

/* Returns the cycle behind a trial at n, which is empty if the stack did not grow.
 *
 * The frames that are left when a program exits have been overwritten on the way back. So the input
 * is run again on a stack that ends just short of its peak, and is unwound at the fault. */
static struct sites cycle_of_trial(const struct attempt *attempt, unsigned long n,
                                   const struct trial *trial) {
    bool has_finished = trial->ending == ACCEPTED || trial->ending == REJECTED;
    bool has_grown = trial->peak > attempt->usual_peak + NOISE_BYTES;
    if (!has_finished || !has_grown)
        return trial->cycle;
    return measure_below_peak(attempt->oracle, attempt->shape, n, trial->peak).cycle;
}

static struct sites cycle_at(const struct attempt *attempt, unsigned long n) {
    struct trial trial = measure(attempt->oracle, attempt->shape, n);
    return cycle_of_trial(attempt, n, &trial);
}

/* Measures the shape at `*n`, and lowers `*n` if the program cannot finish. */
static struct trial measure_with_retries(const struct attempt *attempt, unsigned long *n) {
    struct trial trial = measure(attempt->oracle, attempt->shape, *n);
    for (int retries = 0; retries < MOST_RETRIES && trial.ending == UNFINISHED; retries++) {
        *n /= RETRY_DIVISOR;
        trial = measure(attempt->oracle, attempt->shape, *n);
    }
    if (trial.ending == UNFINISHED)
        attempt->oracle->untried++;
    return trial;
}

/* The stack is still growing if it gains more than a byte per level, both up to n and from n / 2 to
 * n. A recursion that has met its limit by n / 2 fails the second test. */
static bool is_still_growing(const struct attempt *attempt, unsigned long n,
                             const struct trial *deep) {
    if (deep->ending == OVERFLOWED)
        return true;
    if (deep->peak <= attempt->usual_peak + n)
        return false;
    struct trial halfway = measure(attempt->oracle, attempt->shape, n / 2);
    return halfway.peak < deep->peak - n / 2;
}

/* This is asked of a split whose stack has stopped growing, or never grew. */
static bool has_met_a_limit(const struct attempt *attempt, const struct recursion *recursion,
                            const struct trial *deep) {
    if (!recursion->split.is_valid)
        return false;
    /* A rejection that starts at a very small n is a rule of the grammar, and not a limit. */
    if (deep->ending == REJECTED)
        return accepts(attempt->oracle, attempt->shape, SMALLEST_LIMIT);
    return recursion->cycle.count > 0;
}

struct recursion try_split(struct oracle *oracle, struct split split, unsigned long n,
                           size_t usual_peak) {
    struct attempt attempt = {.oracle = oracle, .shape = &split.shape, .usual_peak = usual_peak};
    struct trial deep = measure_with_retries(&attempt, &n);
    struct recursion found = {
        .split = split, .depth = SHALLOW, .cycle = cycle_of_trial(&attempt, n, &deep), .n = n};

    if (is_still_growing(&attempt, n, &deep)) {
        found.depth = UNLIMITED;
        /* A thread's stack of a fixed size cannot be cut short, so only a larger n overflows it. */
        if (found.cycle.count == 0)
            found.cycle = measure(oracle, &split.shape, oracle->deepest_n).cycle;
    } else if (has_met_a_limit(&attempt, &found, &deep)) {
        found.depth = LIMITED;
        /* The program may check its limit before it recurses, and so show no cycle above it. */
        if (found.cycle.count == 0)
            found.cycle = cycle_at(&attempt, UNDER_A_LIMIT_N);
    } else if (oracle->accepts_anything && n > SILENT_LIMIT_N) {
        /* Such a program may have refused the long input without a sign. */
        found.cycle = cycle_at(&attempt, SILENT_LIMIT_N);
        if (found.cycle.count > 0)
            found.depth = LIMITED;
    }
    return found;
}

struct split_trials {
    struct oracle *oracle;
    struct splits splits;
    unsigned long n;
    size_t usual_peak;
    struct recursion *results; /* one for each split */
};

static void try_one_split(void *context, size_t position) {
    struct split_trials *trials = context;
    trials->results[position] =
        try_split(trials->oracle, trials->splits.items[position], trials->n, trials->usual_peak);
}

void find_recursions(struct oracle *oracle, struct splits splits, unsigned long n,
                     size_t usual_peak, struct recursions *found) {
    struct split_trials trials = {.oracle = oracle,
                                  .splits = splits,
                                  .n = n,
                                  .usual_peak = usual_peak,
                                  .results = resize(NULL, splits.count, sizeof *trials.results)};
    struct oracle_tasks tasks = {.perform = try_one_split,
                                 .context = &trials,
                                 .count = splits.count,
                                 .most_runs_each = RUNS_TO_TRY_A_SPLIT};
    size_t tried = perform_within_budget(oracle, tasks);
    oracle->untried += splits.count - tried;
    for (size_t i = 0; i < tried; i++)
        if (trials.results[i].depth != SHALLOW)
            APPEND(*found, trials.results[i]);
    free(trials.results);
}
