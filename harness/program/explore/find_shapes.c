/* Takes all the samples through each step of the search, with the likeliest steps first. */
#include "program/explore/find_shapes.h"

#include "base/memory.h"
#include "program/explore/changing/changing_shapes.h"
#include "program/explore/inner_pieces.h"
#include "program/explore/keyword_pairs.h"
#include "program/explore/learn_lexicon.h"
#include "program/explore/pieces.h"
#include "program/explore/reduce_crash.h"
#include "program/explore/tied_keywords.h"

#include <stdlib.h>

enum {
    /* A thorough search allows this many times as many rejections at each junction. */
    THOROUGH_GENEROSITY = 4,
    /* It may spend this many runs on one sample, so that others get their turn. */
    MOST_THOROUGH_RUNS = 4000,
};

struct shape_search {
    struct gathered gathered;
};

/* ---- The steps */

static void try_in_all(struct split_queue *queue, struct sources sources,
                       void (*offer)(struct split_queue *queue, const struct source *source)) {
    for (size_t i = 0; i < sources.count; i++)
        offer(queue, &sources.items[i]);
    try_waiting_splits(queue);
}

/* Brackets are the commonest way to recurse, and can be matched before anything has been learnt.
 * Keywords may change their kinds, so this first look leaves no record in the later schedule. */
static void try_brackets_at_once(struct gathered *gathered, struct sources sources) {
    struct split_queue queue = split_queue_new(gathered, sources, 1);
    try_in_all(&queue, sources, offer_first_look_at_brackets);
    split_queue_free(&queue);
}

static void try_keyword_pairs(struct split_queue *queue, struct sources sources) {
    struct constructs pairs = find_keyword_pairs(queue, sources);
    for (enum nest_sort sort = BARE_NESTS; sort <= DEEP_NESTS; sort++) {
        for (size_t i = 0; i < pairs.count; i++)
            offer_nests(queue, pairs.items[i], sort);
        try_waiting_splits(queue);
    }
    free(pairs.items);
}

static void try_repetitions(struct split_queue *queue, struct sources sources) {
    try_in_all(queue, sources, offer_bare_brackets);
    try_in_all(queue, sources, offer_single_elements);
    try_in_all(queue, sources, offer_short_pieces);
    try_in_all(queue, sources, offer_lines);
    try_in_all(queue, sources, offer_brackets_with_neighbours);
    try_keyword_pairs(queue, sources);
    try_in_all(queue, sources, offer_long_pieces);
    try_in_all(queue, sources, offer_brackets_with_deep_holes);
    try_in_all(queue, sources, offer_unclosed_brackets);
    try_in_all(queue, sources, offer_inner_pieces);
    try_in_all(queue, sources, offer_pieces_of_codes);
}

/* ---- The whole search */

static size_t least_peak_of(struct samples samples) {
    size_t least = 0;
    for (size_t i = 0; i < samples.count; i++) {
        const struct trial *trial = &samples.items[i].trial;
        if (trial->ending == ACCEPTED && (least == 0 || trial->peak < least))
            least = trial->peak;
    }
    return least;
}

static bool has_seen_stack_grow(struct recursions found) {
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].depth > LIMITED || found.items[i].cycle.count > 0)
            return true;
    return false;
}

struct shape_search *search_samples(struct oracle *oracle, struct samples samples) {
    struct shape_search *search = resize(NULL, 1, sizeof *search);
    *search = (struct shape_search){.gathered.oracle = oracle};
    struct gathered *gathered = &search->gathered;
    oracle->least_peak = least_peak_of(samples);
    for (size_t i = 0; i < samples.count; i++)
        if (samples.items[i].trial.ending == OVERFLOWED)
            samples.items[i].has_shape = reduce_crash(gathered, &samples.items[i]);

    struct sources sources = accepted_sources(oracle, samples);
    try_brackets_at_once(gathered, sources);
    learn_tokens(oracle, sources);
    mark_samples_that_add_constructs(sources);
    struct split_queue queue = split_queue_new(gathered, sources, 1);
    try_repetitions(&queue, sources);
    gathered->tied_keywords = words_with_weights(&queue.keyword_weights, sources);
    try_changing_shapes(gathered, samples, EFFORT_USUAL);
    if (!has_seen_stack_grow(gathered->recursions))
        try_simplest_at_deepest_n(&queue);
    split_queue_free(&queue);
    sources_free(&sources);
    return search;
}

void search_sample_thoroughly(struct shape_search *search, const struct sample *sample) {
    struct oracle *oracle = search->gathered.oracle;
    if (sample->trial.ending != ACCEPTED)
        return;
    unsigned long untried = oracle->untried;
    unsigned long most_runs = oracle->most_runs;
    if (oracle->runs + MOST_THOROUGH_RUNS < most_runs)
        oracle->most_runs = oracle->runs + MOST_THOROUGH_RUNS;

    struct source source = source_of(oracle, (struct sample *)sample);
    struct sources sources = {&source, 1};
    learn_tokens(oracle, sources);
    tell_names_apart(&source.tokens);
    source.tells_names_apart = true;
    struct split_queue queue = split_queue_new(&search->gathered, sources, THOROUGH_GENEROSITY);
    try_repetitions(&queue, sources);
    try_changing_shapes(&search->gathered, (struct samples){(struct sample *)sample, 1},
                        EFFORT_THOROUGH);
    split_queue_free(&queue);
    free(source.tokens.items);

    oracle->most_runs = most_runs;
    oracle->untried = untried;
}

struct recursions distinct_recursions(struct shape_search *search) {
    return choose_shapes(&search->gathered);
}

struct inputs shapes_tried(const struct shape_search *search) {
    struct inputs shapes = {0};
    for (size_t i = 0; i < search->gathered.recursions.count; i++)
        APPEND(shapes, search->gathered.recursions.items[i].candidate.input);
    APPEND_ALL(shapes, search->gathered.tried);
    return shapes;
}

void shape_search_free(struct shape_search *search) {
    gathered_free(&search->gathered);
    free(search);
}
