/* Keeps what the candidates have shown, and chooses the shapes to list from it. */
#include "program/explore/gather.h"

#include "base/memory.h"
#include "program/explore/distinct.h"
#include "program/explore/shorten.h"

#include <stdlib.h>

void gathered_free(struct gathered *gathered) {
    kinds_free(&gathered->tied_keywords);
    free(gathered->recursions.items);
    free(gathered->tried.items);
}

struct candidate_trials {
    struct oracle *oracle;
    struct candidates candidates;
    struct recursions earlier;
    enum patience patience;
    struct recursion *results; /* one for each candidate */
};

static void try_one_candidate(void *context, size_t position) {
    struct candidate_trials *trials = context;
    trials->results[position] = try_candidate(trials->oracle, trials->candidates.items[position],
                                              trials->earlier, trials->patience);
}

struct recursions try_candidates(struct oracle *oracle, struct candidates candidates,
                                 struct recursions earlier, enum patience patience) {
    struct candidate_trials trials = {
        .oracle = oracle, .candidates = candidates, .earlier = earlier, .patience = patience};
    trials.results = resize(NULL, candidates.count, sizeof *trials.results);
    struct oracle_tasks tasks = {.perform = try_one_candidate,
                                 .context = &trials,
                                 .count = candidates.count,
                                 .most_runs_each = RUNS_TO_TRY_A_CANDIDATE};
    size_t tried = perform_within_budget(oracle, tasks);
    oracle->untried += candidates.count - tried;
    return (struct recursions){trials.results, tried};
}

static bool is_cycle_known(struct recursions known, const struct recursion *recursion) {
    for (size_t i = 0; i < known.count; i++) {
        const struct recursion *other = &known.items[i];
        if (other->depth >= recursion->depth && other->cycle.count == recursion->cycle.count &&
            sites_are_within(&other->cycle, &recursion->cycle))
            return true;
    }
    return false;
}

/* A recursion is new even if a longer shape has gone through all its call sites, along with others.
 * It will get a row of its own, since it is simpler. */
static bool is_new(struct recursions known, const struct recursion *recursion) {
    if (!is_duplicate(known, recursion))
        return true;
    return !is_duplicate_of_simpler(known, recursion) && !is_cycle_known(known, recursion);
}

static void add_recursion(struct gathered *gathered, const struct recursion *recursion) {
    struct oracle *oracle = gathered->oracle;
    bool is_new_overflow = recursion->depth == UNLIMITED && is_new(gathered->recursions, recursion);
    if (is_new_overflow && oracle->on_overflow)
        oracle->on_overflow(oracle, recursion->candidate.input, &recursion->cycle);
    APPEND(gathered->recursions, *recursion);
}

/* Gives a shape that was too slow to follow to its end as much time as its verdict will get. */
static struct recursion with_full_time(struct oracle *oracle, const struct recursion *slow) {
    struct recursion settled =
        try_candidate(oracle, slow->candidate, (struct recursions){0}, FULL_TIME_LIMIT);
    settled.had_full_time = true;
    return settled;
}

/* A shorter shape overflows far sooner in a slow program. But if it turns out to have a limit, the
 * original may still have none. */
static struct recursion settle(struct oracle *oracle, const struct recursion *slow) {
    struct recursion shorter = *slow;
    /* Shortening is outside the budget. */
    unsigned long runs_of_search = oracle->runs;
    shorten_shapes(oracle, (struct recursions){&shorter, 1});
    oracle->runs = runs_of_search;

    struct recursion settled = with_full_time(oracle, &shorter);
    settled.was_shortened = true;
    bool has_changed = shape_order(shorter.candidate.input.shape, slow->candidate.input.shape) != 0;
    if (settled.depth < GROWING && has_changed)
        return with_full_time(oracle, slow);
    return settled;
}

/* The first shape of each recursion is followed at once, so that its overflow can be announced. */
static void settle_and_add(struct gathered *gathered, struct recursion recursion) {
    struct oracle *oracle = gathered->oracle;
    bool is_affordable = oracle->runs + 2 * RUNS_TO_TRY_A_CANDIDATE <= oracle->most_runs;
    bool is_new_and_slow = recursion.depth == GROWING && is_new(gathered->recursions, &recursion);
    if (is_new_and_slow && is_affordable)
        recursion = settle(oracle, &recursion);
    if (recursion.depth != SHALLOW)
        add_recursion(gathered, &recursion);
}

void gather(struct gathered *gathered, struct recursions results) {
    /* The simplest shape of each overflow is the one to announce. */
    struct recursions found = {0};
    for (size_t i = 0; i < results.count; i++) {
        const struct recursion *result = &results.items[i];
        if (result->depth != SHALLOW)
            APPEND(found, *result);
        if (result->depth != SHALLOW || result->candidate.is_valid)
            APPEND(gathered->tried, result->candidate.input);
    }
    sort_by_simplicity(found);
    for (size_t i = 0; i < found.count; i++)
        settle_and_add(gathered, found.items[i]);
    free(found.items);
}

void try_and_gather(struct gathered *gathered, struct candidates candidates,
                    enum patience patience) {
    struct recursions results =
        try_candidates(gathered->oracle, candidates, gathered->recursions, patience);
    gather(gathered, results);
    free(results.items);
}

/* ---- Choosing */

/* Whether the slow recursion at this position would stand for a duplicate that may overflow, or
 * would be listed beside an overflow that it could stand for. */
static bool affects_other_shapes(struct recursions all, size_t position, size_t distinct_count) {
    for (size_t i = 0; i < all.count; i++) {
        const struct recursion *other = &all.items[i];
        bool is_hidden = i >= distinct_count && other->depth == GROWING;
        bool is_affected = is_hidden || other->depth == UNLIMITED;
        if (is_affected && sites_overlap(&other->cycle, &all.items[position].cycle))
            return true;
    }
    return false;
}

/* A shape that was too slow to follow to its end may yet have a limit, and must not then stand for
 * others. This gives the first such shape its full time, and returns whether there was one. */
static bool settle_a_slow_shape(struct gathered *gathered, size_t distinct_count) {
    struct recursions all = gathered->recursions;
    for (size_t i = 0; i < distinct_count; i++) {
        struct recursion *kept = &all.items[i];
        if (kept->depth != GROWING || kept->had_full_time ||
            !affects_other_shapes(all, i, distinct_count))
            continue;
        struct recursion settled = with_full_time(gathered->oracle, kept);
        gathered->recursions.count--;
        *kept = all.items[gathered->recursions.count];
        if (settled.depth != SHALLOW)
            add_recursion(gathered, &settled);
        return true;
    }
    return false;
}

struct recursions choose_shapes(struct gathered *gathered) {
    /* Like the runs that give the verdicts, those that are made here are outside the budget. A
     * shape must lose its sample's text even if the search has used up all its runs. */
    unsigned long runs_of_search = gathered->oracle->runs;
    struct recursions *all = &gathered->recursions;
    size_t distinct_count = move_duplicates_last(*all);
    while (distinct_count > 0 && settle_a_slow_shape(gathered, distinct_count))
        distinct_count = move_duplicates_last(*all);

    struct recursions distinct = {all->items, distinct_count};
    shorten_shapes(gathered->oracle, distinct);
    gathered->oracle->runs = runs_of_search;

    /* Shortening may have changed which shapes are the simplest. */
    distinct.count = move_duplicates_last(distinct);
    struct recursions chosen = {0};
    APPEND_ALL(chosen, distinct);
    return chosen;
}
