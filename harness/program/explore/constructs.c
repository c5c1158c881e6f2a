#include "program/explore/constructs.h"

#include "base/memory.h"
#include "program/explore/study_sample.h"

#include <stdlib.h>

enum {
    /* A sample this short is split at every byte too, since a mangled name nests inside one word.
     */
    SHORT_SAMPLE_BYTES = 48,
    /* A keyword's partner is looked for among this many marks after it. */
    FURTHEST_PARTNER = 12,
    MOST_PARTNERS = 2,
    LONGEST_MARK = 12,
    WAYS_TO_CUT = 6,
};

struct validation {
    struct oracle *oracle;
    struct splits splits;
};

static void validate(void *context, size_t position) {
    struct validation *validation = context;
    struct split *split = &validation->splits.items[position];
    split->is_valid = accepts(validation->oracle, &split->shape, SHALLOW_N);
}

/* It frees the candidates. */
static void keep_promising(struct oracle *oracle, struct splits candidates,
                           struct constructs *known, struct splits *found) {
    size_t tried = oracle->accepts_anything
                       ? candidates.count
                       : within_budget(oracle, validate, &(struct validation){oracle, candidates},
                                       candidates.count, 1);
    oracle->untried += candidates.count - tried;
    for (struct split *each = candidates.items; each < candidates.items + tried; each++) {
        each->is_valid |= oracle->accepts_anything;
        if (each->is_valid && !oracle->accepts_anything)
            kinds_add(&known->valid, each->kind);
        if (each->is_valid ? kinds_add(&known->rotations, each->rotation) : each->is_short)
            APPEND(*found, *each);
    }
    free(candidates.items);
}

/* ---- Pairs of keywords. A mark is a keyword, a sign or a short bracketed group. One that can be
 * repeated, alone or with a neighbour, needs no partner. */

static bool needs_partner(const struct tokens *tokens, size_t position,
                          const struct constructs *known) {
    size_t next = element_after(tokens, position), before = element_before(tokens, position);
    if (next == NOWHERE || next - position > LONGEST_MARK || is_plain(&tokens->items[position]))
        return false;
    size_t after = element_after(tokens, next);
    if (kinds_contain(&known->valid, kind_of_piece(tokens, position, next)))
        return false;
    /* `if a if a` may be valid only because the second is taken as a plain word. */
    if (is_keyword(&tokens->items[position]))
        return true;
    return !(before != NOWHERE && is_plain(&tokens->items[before]) &&
             kinds_contain(&known->valid, kind_of_piece(tokens, before, next))) &&
           !(after != NOWHERE && is_plain(&tokens->items[next]) &&
             kinds_contain(&known->valid, kind_of_piece(tokens, position, after)));
}

/* Whether the sample stays valid with this span taken out, or with a word from it in its place. */
static bool is_a_whole(struct oracle *oracle, const struct tokens *tokens, size_t first,
                       size_t end) {
    static const struct {
        bool before, after, leaves_a_word;
    } ways[WAYS_TO_CUT] = {{0, 0, 1}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 1, 1}};
    size_t word = end - 1;
    while (word > first && !is_plain(&tokens->items[word]))
        word--;
    for (size_t i = 0; i < WAYS_TO_CUT; i++) {
        size_t from = ways[i].before ? element_before(tokens, first) : first;
        size_t to = ways[i].after ? element_after(tokens, end) : end;
        if (from == NOWHERE || to == NOWHERE || (ways[i].leaves_a_word && word == first))
            continue;
        struct literal_nest rest = {
            .parts = {[PREFIX] = text_between(tokens, 0, from),
                      [MIDDLE] = text_between(tokens, word, word + ways[i].leaves_a_word),
                      [SUFFIX] = text_between(tokens, to, tokens->count)}};
        if (accepts(oracle, &rest, 1))
            return true;
    }
    return false;
}

struct pairing {
    struct oracle *oracle;
    const struct tokens *tokens;
    const struct constructs *known;
    struct {
        struct opener {
            size_t first, ends[MOST_PARTNERS], count;
        } * items;
        size_t count;
    } openers;
};

static void find_partners(void *context, size_t position) {
    const struct pairing *pairing = context;
    const struct tokens *tokens = pairing->tokens;
    struct opener *opener = &pairing->openers.items[position];
    size_t at = element_after(tokens, opener->first), end;
    for (int marks = 0; marks < FURTHEST_PARTNER && opener->count < MOST_PARTNERS &&
                        (end = element_after(tokens, at)) != NOWHERE;
         at = end) {
        if (is_keyword(&tokens->items[at]) != is_keyword(&tokens->items[opener->first]) ||
            !needs_partner(tokens, at, pairing->known))
            continue;
        marks++;
        if (is_a_whole(pairing->oracle, tokens, opener->first, end))
            opener->ends[opener->count++] = end;
    }
}

static void add_keyword_nests(struct oracle *oracle, const struct tokens *tokens,
                              struct constructs *known, struct splits *candidates) {
    struct pairing pairing = {oracle, tokens, .known = known};
    for (size_t first = 0; first < tokens->count; first++) {
        size_t end = first + LONGEST_MARK < tokens->count ? first + LONGEST_MARK : tokens->count;
        if (needs_partner(tokens, first, known) &&
            kinds_add(&known->seen, ~kind_of_piece(tokens, first, end)))
            APPEND(pairing.openers, (struct opener){.first = first});
    }
    oracle->untried += pairing.openers.count - within_budget(oracle, find_partners, &pairing,
                                                             pairing.openers.count,
                                                             FURTHEST_PARTNER * WAYS_TO_CUT);
    for (const struct opener *each = pairing.openers.items;
         each < pairing.openers.items + pairing.openers.count; each++)
        for (size_t i = 0; i < each->count; i++)
            add_nests(tokens, each->first, each->ends[i], &known->seen, candidates);
    free(pairing.openers.items);
}

void find_constructs(struct oracle *oracle, struct bytes text, struct constructs *known,
                     struct splits *found) {
    struct tokens tokens = study_sample(oracle, text);
    struct splits pieces = {0}, nests = {0};
    add_pieces(&tokens, tokens.count, &known->seen, &pieces);
    add_inner_bytes(&tokens, &known->seen, &pieces);
    if (text.length <= SHORT_SAMPLE_BYTES && 4 * tokens.count < text.length) {
        struct tokens bytes = bytes_of(text);
        add_pieces(&bytes, bytes.count, &known->seen, &pieces);
        free(bytes.items);
    }
    keep_promising(oracle, pieces, known, found);
    for (size_t first = 0; first < tokens.count; first++)
        if (tokens.items[first].partner != NOWHERE && tokens.items[first].partner > first)
            add_nests(&tokens, first, tokens.items[first].partner + 1, &known->seen, &nests);
    if (text.length <= SHORT_SAMPLE_BYTES || !is_binary(text))
        add_keyword_nests(oracle, &tokens, known, &nests);
    keep_promising(oracle, nests, known, found);
    free(tokens.items);
}

void constructs_free(struct constructs *known) {
    kinds_free(&known->seen);
    kinds_free(&known->valid);
    kinds_free(&known->rotations);
}
