/* Combines the holes of a construct with its neighbours, and labels each split. */
#include "program/explore/nests.h"

#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/holes.h"
#include "program/explore/surroundings.h"

enum {
    /* A hole may lie inside this many further pairs of brackets. */
    DEEPEST_HOLE = 2,
    /* As a number of neighbours, this means all as far as the next `,`, `;` or end of a line. */
    WHOLE_STATEMENT = 32,
    /* How many nests may be rejected at junctions that some sample has, and at any others. */
    REJECTIONS_IF_KNOWN = 3,
    REJECTIONS_IF_UNKNOWN = 1,
    REJECTIONS_OF_BARE_NESTS = 2,
};

/* How many elements on each side of a construct are repeated with it. For example, `f( )` needs
 * one before, `1 + ( )` needs two before, and `do { } while ( ) ;` needs one before and three
 * after. */
static const struct neighbours {
    int before, after;
} neighbour_choices[] = {
    {0, 0},
    {1, 0},
    {2, 0},
    {3, 0},
    {4, 0},
    {0, 1},
    {0, 2},
    {1, 1},
    {2, 1},
    {1, 3},
    {WHOLE_STATEMENT, 0},
    {WHOLE_STATEMENT, 1},
    {WHOLE_STATEMENT, WHOLE_STATEMENT},
};

/* ---- Neighbours */

static bool ends_a_statement(const struct token *token) {
    return token->class == ',' || token->class == ';' || is_layout(token);
}

/* A statement may have its opening bracket on a line of its own. */
static size_t start_of_statement(const struct tokens *tokens, size_t first) {
    while (first > 0 && is_layout(&tokens->items[first - 1]))
        first--;
    for (int step = 0; step < WHOLE_STATEMENT; step++) {
        size_t before = element_before(tokens, first);
        if (before == NOWHERE || ends_a_statement(&tokens->items[before]))
            break;
        first = before;
    }
    return first;
}

static size_t end_of_statement(const struct tokens *tokens, size_t end) {
    for (int step = 0; step < WHOLE_STATEMENT && element_after(tokens, end) != NOWHERE; step++) {
        end = element_after(tokens, end);
        if (ends_a_statement(&tokens->items[end - 1]))
            break;
    }
    return end;
}

/* Sets `open` and `close_end`. Either is NOWHERE if the construct has too few neighbours. */
static struct cuts with_neighbours(struct construct construct, struct neighbours neighbours) {
    const struct tokens *tokens = &construct.source->tokens;
    struct cuts cuts = {.open = construct.first, .close_end = construct.end};
    if (neighbours.before == WHOLE_STATEMENT)
        cuts.open = start_of_statement(tokens, cuts.open);
    else
        for (int step = 0; step < neighbours.before; step++)
            cuts.open = element_before(tokens, cuts.open);
    if (neighbours.after == WHOLE_STATEMENT)
        cuts.close_end = end_of_statement(tokens, cuts.close_end);
    else
        for (int step = 0; step < neighbours.after; step++)
            cuts.close_end = element_after(tokens, cuts.close_end);
    return cuts;
}

static bool is_bare(struct construct construct, struct cuts cuts) {
    if (cuts.close_end != construct.end || cuts.open + 1 < construct.first)
        return false;
    const struct token *token = &construct.source->tokens.items[cuts.open];
    bool has_word_before = is_name_or_literal(token) || is_keyword(token);
    const struct token *opener = &construct.source->tokens.items[construct.first];
    return cuts.open == construct.first || (has_word_before && !is_keyword(opener));
}

/* ---- Labels */

static uint64_t hash_with_neighbours(uint64_t hash, const struct tokens *tokens, size_t first,
                                     size_t end) {
    for (size_t i = first; i < end; i = element_after(tokens, i))
        if (!is_layout(&tokens->items[i]))
            hash = hash_with(hash, element_kind(tokens, i, BY_CLASS));
    return hash_with(hash, 0);
}

/* A hash of the construct's first and last elements, and of the scope that it is in. */
static uint64_t kind_of_construct(struct construct construct) {
    const struct tokens *tokens = &construct.source->tokens;
    uint64_t kind = scope_of(construct.source, construct.first);
    kind = hash_with(kind, element_kind(tokens, construct.first, BY_CLASS));
    return hash_with(kind, token_kind(tokens, construct.end - 1, BY_CLASS));
}

/* A nest has two junctions: where one open meets the next, and where one close does. */
static void set_junction(const struct split_queue *queue, struct label *label,
                         const struct source *source, struct cuts cuts) {
    const struct tokens *tokens = &source->tokens;
    uint32_t open_last = token_kind(tokens, token_before(tokens, cuts.open_end), BY_FAMILY);
    uint32_t open_first = token_kind(tokens, token_from(tokens, cuts.open), BY_FAMILY);
    uint32_t close_last = token_kind(tokens, token_before(tokens, cuts.close_end), BY_FAMILY);
    uint32_t close_first = token_kind(tokens, token_from(tokens, cuts.close), BY_FAMILY);
    label->junction = hash_with(scope_of(source, cuts.open_end), hash_pair(open_last, open_first));
    label->junction = hash_with(label->junction, hash_pair(close_last, close_first));
    bool is_known = are_known_neighbours(queue, open_last, open_first) &&
                    are_known_neighbours(queue, close_last, close_first);
    label->most_rejections = is_known ? REJECTIONS_IF_KNOWN : REJECTIONS_IF_UNKNOWN;
}

static void offer_nest(struct split_queue *queue, struct construct construct, struct cuts cuts,
                       const struct hole *hole, enum nest_sort sort) {
    const struct tokens *tokens = &construct.source->tokens;
    cuts.open_end = hole->first;
    cuts.close = hole->end;
    uint64_t outline = kind_of_construct(construct);
    outline = hash_with_neighbours(outline, tokens, cuts.open, construct.first);
    outline = hash_with_neighbours(outline, tokens, construct.end, cuts.close_end);
    uint32_t context = token_kind(tokens, token_before(tokens, cuts.open), BY_FAMILY);
    uint64_t whole = hash_with(hash_with(outline, context), hole->kind);

    struct label label = {.variant = hash_with(whole, hash_pair(cuts.open_end - cuts.open,
                                                                cuts.close_end - cuts.close))};
    set_junction(queue, &label, construct.source, cuts);
    if (sort == BARE_NESTS) {
        label.junction = whole;
        label.most_rejections = REJECTIONS_OF_BARE_NESTS;
        add_kind(&queue->schedule, &label, whole);
    } else if (sort == NESTS_WITH_NEIGHBOURS) {
        add_kind(&queue->schedule, &label, outline);
    }
    add_kind(&queue->schedule, &label, hash_with(kind_of_construct(construct), hole->kind));
    if (wants_test(&queue->schedule, &label))
        offer_split(queue, nest_at(construct.source, cuts), label);
}

static struct holes holes_of(struct construct construct, enum nest_sort sort) {
    const struct tokens *tokens = &construct.source->tokens;
    size_t first = construct.first + 1;
    size_t end = construct.end - 1;
    if (tokens->items[construct.first].partner != end) {
        first = element_after(tokens, construct.first);
        end = element_before(tokens, construct.end);
    }
    struct holes holes = {0};
    if (sort != DEEP_NESTS)
        add_holes(&holes, construct.source, first, end, 0);
    for (int depth = 1; depth <= DEEPEST_HOLE && sort == DEEP_NESTS; depth++)
        add_holes(&holes, construct.source, first, end, depth);
    return holes;
}

void offer_nests(struct split_queue *queue, struct construct construct, enum nest_sort sort) {
    struct holes holes = holes_of(construct, sort);
    for (size_t choice = 0; choice < COUNT_OF(neighbour_choices); choice++) {
        struct cuts cuts = with_neighbours(construct, neighbour_choices[choice]);
        if (cuts.open == NOWHERE || cuts.close_end == NOWHERE)
            continue;
        if (sort != DEEP_NESTS && is_bare(construct, cuts) != (sort == BARE_NESTS))
            continue;
        for (size_t i = 0; i < holes.count; i++)
            offer_nest(queue, construct, cuts, &holes.items[i], sort);
    }
}

void offer_first_look_at_brackets(struct split_queue *queue, const struct source *source) {
    const struct tokens *tokens = &source->tokens;
    for (size_t first = 0; first < tokens->count; first++) {
        if (!opens_brackets(tokens, first))
            continue;
        size_t last = tokens->items[first].partner;
        uint32_t context = token_kind(tokens, token_before(tokens, first), BY_FAMILY);
        uint64_t kind = hash_with(source->format, hash_pair(tokens->items[first].family, context));
        offer_once(queue, nest_at(source, (struct cuts){first, first + 1, last, last + 1}), kind);
    }
}

static void offer_brackets(struct split_queue *queue, const struct source *source,
                           enum nest_sort sort) {
    for (size_t first = 0; first < source->tokens.count; first++) {
        if (!opens_brackets(&source->tokens, first))
            continue;
        struct construct construct = {source, first, element_after(&source->tokens, first)};
        offer_nests(queue, construct, sort);
    }
}

void offer_bare_brackets(struct split_queue *queue, const struct source *source) {
    offer_brackets(queue, source, BARE_NESTS);
}

void offer_brackets_with_neighbours(struct split_queue *queue, const struct source *source) {
    offer_brackets(queue, source, NESTS_WITH_NEIGHBOURS);
}

void offer_brackets_with_deep_holes(struct split_queue *queue, const struct source *source) {
    offer_brackets(queue, source, DEEP_NESTS);
}
