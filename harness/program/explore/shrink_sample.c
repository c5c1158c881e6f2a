/* Goes through a sample once, and at each token tries to remove the elements that start there. */
#include "program/explore/shrink_sample.h"

#include "base/memory.h"
#include "program/explore/join.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A sample with no more tokens than this is cheap enough to explore as it is. Each byte of a
     * binary one may be a construct of its own, so that must be shorter. */
    SHORT_TEXT_TOKENS = 2000,
    SHORT_BINARY_TOKENS = 160,
    /* Pairs of classes are counted in a hash table. Two that share a slot count as one pair. */
    PAIR_SLOTS = 1 << 16,
    /* One sample gets at most this many runs, and one part in this many of those that are left. */
    MOST_RUNS = 200,
    BUDGET_DIVISOR = 8,
    /* One for the longest removal, and one for the shortest. */
    RUNS_PER_POSITION = 2,
};

struct shrinking {
    struct oracle *oracle;
    const struct source *source;
    const struct lexicon *lexicon;
    struct tokens tokens;
    char *own_text;    /* the text of `tokens` once something has been removed, or NULL */
    long *pair_counts; /* for each slot, how often the sample has that pair */
};

/* The slot of the pair that a token makes with the next one. */
static size_t pair_at(const struct tokens *tokens, size_t position) {
    return hash_pair(tokens->items[position].class, tokens->items[position + 1].class) % PAIR_SLOTS;
}

static void count_pairs(struct shrinking *shrinking, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        shrinking->pair_counts[pair_at(&shrinking->tokens, i)]++;
}

/* Undoes count_pairs. Returns whether each of these pairs still occurs somewhere else. */
static bool discount_pairs(struct shrinking *shrinking, size_t first, size_t end) {
    bool all_remain = true;
    for (size_t i = first; i < end; i++) {
        long *count = &shrinking->pair_counts[pair_at(&shrinking->tokens, i)];
        *count -= 1;
        if (*count == 0)
            all_remain = false;
    }
    return all_remain;
}

/* Where the shortest and the longest removal from one position would end, or NOWHERE for both. */
struct removals {
    size_t nearest_end, furthest_end;
};

/* Elements may be removed if that loses no pair, and if what follows them starts with the same pair
 * as they do. The text that moves up is then likely to fit in their place. */
static struct removals find_removals(struct shrinking *shrinking, size_t first) {
    const struct tokens *tokens = &shrinking->tokens;
    struct removals removals = {NOWHERE, NOWHERE};
    size_t end = first;
    while (element_after(tokens, end) < tokens->count) {
        size_t element = end;
        end = element_after(tokens, element);
        if (!discount_pairs(shrinking, element, end))
            break;
        if (pair_at(tokens, end) != pair_at(tokens, first))
            continue;
        if (removals.nearest_end == NOWHERE)
            removals.nearest_end = end;
        removals.furthest_end = end;
    }
    /* Nothing has been removed yet, so the counts are put back. */
    count_pairs(shrinking, first, end);
    return removals;
}

/* Removes a range of tokens if the program accepts the sample without them. */
static bool try_removal(struct shrinking *shrinking, size_t first, size_t end) {
    struct tokens *tokens = &shrinking->tokens;
    struct bytes before = text_between(tokens, 0, first);
    struct bytes after = text_between(tokens, end, tokens->count);
    struct literal_nest rest = {.parts = {[PREFIX] = before, [SUFFIX] = after}};
    if (!accepts_changed(shrinking->oracle, shrinking->source, rest))
        return false;

    struct bytes text = joined(before, after);
    discount_pairs(shrinking, 0, tokens->count);
    free(tokens->items);
    free(shrinking->own_text);
    *tokens = tokens_of(text, shrinking->lexicon);
    shrinking->own_text = text.data;
    count_pairs(shrinking, 0, tokens->count);
    return true;
}

/* Returns whether it removed anything. */
static bool shrink_at(struct shrinking *shrinking, size_t first) {
    struct removals removals = find_removals(shrinking, first);
    if (removals.furthest_end == NOWHERE)
        return false;
    if (try_removal(shrinking, first, removals.furthest_end))
        return true;
    if (removals.nearest_end == removals.furthest_end)
        return false;
    return try_removal(shrinking, first, removals.nearest_end);
}

void shrink_source(struct oracle *oracle, struct source *source, const struct lexicon *lexicon) {
    size_t short_tokens = source->is_binary ? SHORT_BINARY_TOKENS : SHORT_TEXT_TOKENS;
    if (source->tokens.count <= short_tokens || !has_runs_left(oracle))
        return;
    unsigned long runs = (oracle->most_runs - oracle->runs) / BUDGET_DIVISOR;
    unsigned long last_run = oracle->runs + (runs < MOST_RUNS ? runs : MOST_RUNS);
    struct shrinking shrinking = {.oracle = oracle,
                                  .source = source,
                                  .lexicon = lexicon,
                                  .tokens = source->tokens,
                                  .pair_counts = resize(NULL, PAIR_SLOTS, sizeof(long))};
    struct tokens *tokens = &shrinking.tokens;
    memset(shrinking.pair_counts, 0, PAIR_SLOTS * sizeof(long));
    count_pairs(&shrinking, 0, tokens->count);

    size_t position = 0;
    while (position < tokens->count && tokens->count > short_tokens &&
           oracle->runs + RUNS_PER_POSITION <= last_run) {
        /* After a removal, other tokens are at this position, so it is tried again. */
        if (!shrink_at(&shrinking, position))
            position++;
    }

    if (shrinking.own_text)
        tokens->text.data = moved_to_permanent(shrinking.own_text, tokens->text.length);
    free(shrinking.pair_counts);
    source->tokens = *tokens;
}
