/* Pairs up delimiters by cutting ranges out of a sample. A delimiter is an element that could start
 * or end a construct: a keyword, a sign or a short bracketed group. */
#include "program/explore/keyword_pairs.h"

#include "base/memory.h"
#include "program/explore/nests.h"

#include <stdlib.h>

enum {
    LONGEST_DELIMITER_TOKENS = 12,
    /* Each candidate costs runs, so a partner is looked for only among this many. */
    MOST_CANDIDATES = 12,
    /* The first partner that is found may close only a part of the construct. */
    MOST_PARTNERS = 2,
};

/* The ways to cut a construct out of a sample. A statement may have to take a separator with it,
 * and an expression may have to leave an operand in its place. */
static const struct removal {
    bool takes_element_before, takes_element_after, leaves_a_word;
} removals[] = {
    {.leaves_a_word = true},
    {.leaves_a_word = false},
    {.takes_element_before = true},
    {.takes_element_after = true},
    {.takes_element_before = true, .takes_element_after = true},
    {.takes_element_before = true, .takes_element_after = true, .leaves_a_word = true},
};

/* A delimiter that may start a construct, and the ends of the constructs that it does start. */
struct opener {
    size_t first;
    size_t ends[MOST_PARTNERS];
    size_t end_count;
};

struct pairing {
    struct oracle *oracle;
    const struct tokens *tokens;
    const struct kinds *valid_pieces;
    struct {
        struct opener *items;
        size_t count;
    } openers;
};

static bool is_valid_piece(const struct pairing *pairing, size_t first, size_t end) {
    return kinds_contain(pairing->valid_pieces, kind_of_piece(pairing->tokens, first, end));
}

/* A delimiter needs no partner if it can be repeated alone, as `-` can, or with an operand beside
 * it, as the sign in `1 +` can. */
static bool needs_partner(const struct pairing *pairing, size_t position) {
    const struct tokens *tokens = pairing->tokens;
    const struct token *token = &tokens->items[position];
    size_t end = element_after(tokens, position);
    if (end == NOWHERE || end - position > LONGEST_DELIMITER_TOKENS || is_name_or_literal(token))
        return false;
    if (is_valid_piece(pairing, position, end))
        return false;
    /* `if a if a` may be valid only because the second `if` is taken as a plain word. */
    if (is_keyword(token))
        return true;

    size_t before = element_before(tokens, position);
    if (before != NOWHERE && is_name_or_literal(&tokens->items[before]) &&
        is_valid_piece(pairing, before, end))
        return false;
    size_t after = element_after(tokens, end);
    if (after != NOWHERE && is_name_or_literal(&tokens->items[end]) &&
        is_valid_piece(pairing, position, after))
        return false;
    return true;
}

/* Returns the last name or literal that follows the first token of a range, or NOWHERE. */
static size_t last_word_in(const struct tokens *tokens, size_t first, size_t end) {
    for (size_t position = end - 1; position > first; position--)
        if (is_name_or_literal(&tokens->items[position]))
            return position;
    return NOWHERE;
}

/* A range is a whole construct if the sample stays valid when it is removed in one of the ways. */
static bool is_whole_construct(const struct pairing *pairing, size_t first, size_t end) {
    const struct tokens *tokens = pairing->tokens;
    size_t word = last_word_in(tokens, first, end);
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        struct removal removal = removals[i];
        size_t from = removal.takes_element_before ? element_before(tokens, first) : first;
        size_t to = removal.takes_element_after ? element_after(tokens, end) : end;
        if (from == NOWHERE || to == NOWHERE || (removal.leaves_a_word && word == NOWHERE))
            continue;
        struct literal_nest rest = {.parts = {[PREFIX] = text_between(tokens, 0, from),
                                              [SUFFIX] = text_between(tokens, to, tokens->count)}};
        if (removal.leaves_a_word)
            rest.parts[MIDDLE] = text_between(tokens, word, word + 1);
        if (accepts_unrepeated(pairing->oracle, &rest))
            return true;
    }
    return false;
}

/* A keyword is paired only with a keyword, and a sign or a group only with a sign or a group. */
static bool may_be_partners(const struct pairing *pairing, size_t opener, size_t closer) {
    const struct token *items = pairing->tokens->items;
    return is_keyword(&items[opener]) == is_keyword(&items[closer]) &&
           needs_partner(pairing, closer);
}

static void find_partners(void *context, size_t position) {
    const struct pairing *pairing = context;
    struct opener *opener = &pairing->openers.items[position];
    size_t element = element_after(pairing->tokens, opener->first);
    int candidates = 0;
    while (candidates < MOST_CANDIDATES && opener->end_count < MOST_PARTNERS) {
        size_t end = element_after(pairing->tokens, element);
        if (end == NOWHERE)
            return;
        if (may_be_partners(pairing, opener->first, element)) {
            candidates++;
            if (is_whole_construct(pairing, opener->first, end)) {
                opener->ends[opener->end_count] = end;
                opener->end_count++;
            }
        }
        element = end;
    }
}

/* An opener is known by the tokens that start with it. The bits are inverted so that this kind
 * differs from that of the piece with the same tokens, which is kept in the same set. */
static uint64_t kind_of_opener(const struct tokens *tokens, size_t first) {
    size_t end = first + LONGEST_DELIMITER_TOKENS;
    if (end > tokens->count)
        end = tokens->count;
    return ~kind_of_piece(tokens, first, end);
}

void add_keyword_nests(struct oracle *oracle, const struct tokens *tokens,
                       const struct kinds *valid_pieces, struct kinds *seen, struct splits *nests) {
    struct pairing pairing = {.oracle = oracle, .tokens = tokens, .valid_pieces = valid_pieces};
    for (size_t first = 0; first < tokens->count; first++)
        if (needs_partner(&pairing, first) && kinds_add(seen, kind_of_opener(tokens, first)))
            APPEND(pairing.openers, (struct opener){.first = first});

    struct oracle_tasks tasks = {.perform = find_partners,
                                 .context = &pairing,
                                 .count = pairing.openers.count,
                                 .most_runs_each = MOST_CANDIDATES * COUNT_OF(removals)};
    size_t tried = perform_within_budget(oracle, tasks);
    oracle->untried += tasks.count - tried;

    for (size_t i = 0; i < pairing.openers.count; i++) {
        const struct opener *opener = &pairing.openers.items[i];
        for (size_t partner = 0; partner < opener->end_count; partner++)
            add_nests(tokens, opener->first, opener->ends[partner], seen, nests);
    }
    free(pairing.openers.items);
}
