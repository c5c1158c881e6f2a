/* Keeps what the candidates have shown, and chooses the shapes to list from it. */
#include "program/explore/gather.h"

#include "base/memory.h"
#include "program/explore/distinct.h"
#include "program/explore/shorten.h"

#include <stdlib.h>

void gathered_free(struct gathered *gathered) {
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

static void add_recursion(struct gathered *gathered, const struct recursion *recursion) {
    struct oracle *oracle = gathered->oracle;
    bool is_new_overflow =
        recursion->depth == UNLIMITED && !is_duplicate(gathered->recursions, recursion);
    if (is_new_overflow && oracle->on_overflow)
        oracle->on_overflow(oracle, recursion->candidate.input, &recursion->cycle);
    APPEND(gathered->recursions, *recursion);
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
        add_recursion(gathered, &found.items[i]);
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

/* Whether a duplicate that may overflow is being dropped in favour of this recursion. */
static bool hides_a_growing_shape(const struct recursion *kept, struct recursions duplicates) {
    for (size_t i = 0; i < duplicates.count; i++) {
        const struct recursion *duplicate = &duplicates.items[i];
        if (duplicate->depth == GROWING && sites_overlap(&duplicate->cycle, &kept->cycle))
            return true;
    }
    return false;
}

/* A shape that was too slow to follow to its end may yet have a limit, and must not then stand for
 * others. This gives the first such shape as much time as its verdict will get. It returns whether
 * there was one. */
static bool settle_a_slow_shape(struct gathered *gathered, size_t distinct_count) {
    struct recursions all = gathered->recursions;
    struct recursions duplicates = {all.items + distinct_count, all.count - distinct_count};
    for (size_t i = 0; i < distinct_count; i++) {
        struct recursion *kept = &all.items[i];
        if (kept->depth != GROWING || kept->had_full_time ||
            !hides_a_growing_shape(kept, duplicates))
            continue;
        struct recursion settled = try_candidate(gathered->oracle, kept->candidate,
                                                 (struct recursions){0}, FULL_TIME_LIMIT);
        settled.had_full_time = true;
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
