/* Shortens a shape by trying smaller ones, and adopting each that makes the same recursion. */
#include "program/explore/shorten.h"

#include "base/memory.h"
#include "program/explore/join.h"

#include <stdlib.h>

enum {
    /* Shortening only helps the reader, so each shape gets a small budget. */
    RUNS_TO_SHORTEN = 200,
    /* The first attempts keep at most this many tokens of the prefix and suffix together. */
    MOST_NEAREST_TOKENS = 7,
    /* A part this short is easy enough to read as it is. */
    SHORT_PART_BYTES = 24,
    /* Every length of removal up to this many tokens is tried. Longer ones go by halves. */
    SHORT_REMOVAL_TOKENS = 4,
};

struct shortening {
    struct oracle *oracle;
    struct recursion *recursion;
    size_t usual_peak;
    unsigned long runs_left;
};

static bool is_same_recursion(const struct recursion *a, const struct recursion *b) {
    return a->depth == b->depth && a->cycle.count == b->cycle.count &&
           sites_are_within(&a->cycle, &b->cycle);
}

/* Gives the recursion this shape if nothing else changes with it. Returns whether it did. */
static bool try_to_adopt(struct shortening *shortening, struct literal_nest shape) {
    struct recursion *recursion = shortening->recursion;
    if (shortening->runs_left < 1 + RUNS_TO_TRY_A_SPLIT)
        return false;
    /* Most attempts are not valid, and one cheap run shows that. */
    shortening->runs_left--;
    if (recursion->split.is_valid && !accepts(shortening->oracle, &shape, SHALLOW_N))
        return false;

    shortening->runs_left -= RUNS_TO_TRY_A_SPLIT;
    struct split split = recursion->split;
    split.shape = shape;
    struct recursion shorter =
        try_split(shortening->oracle, split, recursion->n, shortening->usual_peak);
    if (!is_same_recursion(&shorter, recursion))
        return false;
    recursion->split.shape = shape;
    return true;
}

/* Tries each way to keep `total` tokens, from the end of the prefix and the start of the suffix. */
static bool try_keeping(struct shortening *shortening, const struct tokens *prefix,
                        const struct tokens *suffix, size_t total) {
    for (size_t of_prefix = 0; of_prefix <= total; of_prefix++) {
        size_t of_suffix = total - of_prefix;
        if (of_prefix > prefix->count || of_suffix > suffix->count)
            continue;
        struct literal_nest shape = shortening->recursion->split.shape;
        shape.parts[PREFIX] = text_between(prefix, prefix->count - of_prefix, prefix->count);
        shape.parts[SUFFIX] = text_between(suffix, 0, of_suffix);
        if (try_to_adopt(shortening, shape))
            return true;
    }
    return false;
}

/* Most recursions need only the few tokens that are nearest to the open and the close. */
static void keep_nearest_tokens(struct shortening *shortening) {
    const struct literal_nest *shape = &shortening->recursion->split.shape;
    struct tokens prefix = tokens_of(shape->parts[PREFIX], NO_KEYWORDS);
    struct tokens suffix = tokens_of(shape->parts[SUFFIX], NO_KEYWORDS);
    size_t all = prefix.count + suffix.count;
    for (size_t total = 0; total <= MOST_NEAREST_TOKENS && total < all; total++)
        if (try_keeping(shortening, &prefix, &suffix, total))
            break;
    free(prefix.items);
    free(suffix.items);
}

/* Returns the end of the fewest whole elements that cover `length` tokens, or NOWHERE. */
static size_t end_of_elements(const struct tokens *tokens, size_t first, size_t length) {
    size_t end = first;
    while (end != NOWHERE && end < first + length)
        end = element_after(tokens, end);
    return end;
}

/* Goes through a part once, and tries to remove about `length` tokens at each position. `tokens`
 * are those of the part, and are kept up to date. */
static void remove_ranges(struct shortening *shortening, enum shape_part part,
                          struct tokens *tokens, size_t length) {
    size_t first = 0;
    while (first + length <= tokens->count) {
        size_t end = end_of_elements(tokens, first, length);
        bool empties_the_open = part == OPEN && first == 0 && end == tokens->count;
        if (end == NOWHERE || empties_the_open) {
            first++;
            continue;
        }
        struct literal_nest shape = shortening->recursion->split.shape;
        shape.parts[part] = permanent_joined(text_between(tokens, 0, first),
                                             text_between(tokens, end, tokens->count));
        if (try_to_adopt(shortening, shape)) {
            free(tokens->items);
            *tokens = tokens_of(shape.parts[part], NO_KEYWORDS);
        } else if (length > SHORT_REMOVAL_TOKENS) {
            first = end;
        } else {
            first++;
        }
    }
}

/* Tries to remove long ranges from a part first, and then ever shorter ones. */
static void shorten_part(struct shortening *shortening, enum shape_part part) {
    struct tokens tokens = tokens_of(shortening->recursion->split.shape.parts[part], NO_KEYWORDS);
    size_t length = tokens.count;
    while (length > 0) {
        remove_ranges(shortening, part, &tokens, length);
        length = length > SHORT_REMOVAL_TOKENS ? length / 2 : length - 1;
    }
    free(tokens.items);
}

struct shortenings {
    struct oracle *oracle;
    struct recursions recursions;
    size_t usual_peak;
};

static void shorten_one(void *context, size_t position) {
    /* The parts that are repeated come first, in case the runs do not last for all. */
    static const enum shape_part parts[] = {OPEN, CLOSE, MIDDLE, SUFFIX, PREFIX};
    const struct shortenings *all = context;
    struct recursion *recursion = &all->recursions.items[position];
    struct shortening shortening = {.oracle = all->oracle,
                                    .recursion = recursion,
                                    .usual_peak = all->usual_peak,
                                    .runs_left = RUNS_TO_SHORTEN};
    keep_nearest_tokens(&shortening);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (recursion->split.shape.parts[parts[i]].length > SHORT_PART_BYTES)
            shorten_part(&shortening, parts[i]);
}

void shorten_shapes(struct oracle *oracle, struct recursions recursions, size_t usual_peak) {
    struct shortenings all = {.oracle = oracle, .recursions = recursions, .usual_peak = usual_peak};
    struct oracle_tasks tasks = {.perform = shorten_one,
                                 .context = &all,
                                 .count = recursions.count,
                                 .most_runs_each = RUNS_TO_SHORTEN};
    perform_within_budget(oracle, tasks);
}
