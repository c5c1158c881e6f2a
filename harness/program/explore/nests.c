/* Combines the holes of a construct with its neighbours, and labels each split. */
#include "program/explore/nests.h"

#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/holes.h"
#include "program/explore/surroundings.h"
#include "program/explore/tied_keywords.h"

enum {
    /* A hole may lie inside this many further pairs of brackets. */
    DEEPEST_HOLE = 2,
    /* As a number of neighbours, this means all as far as the next `,`, `;` or end of a line. */
    WHOLE_STATEMENT = 32,
    /* How many nests may be rejected. The first two are for each pair of junctions in each scope,
     * and the third is for one junction, whatever the other and the scope. */
    REJECTIONS_IF_SEEN = 3,
    REJECTIONS_IF_POSSIBLE = 1,
    REJECTIONS_IF_UNLIKELY = 4,
    REJECTIONS_OF_BARE_NESTS = 2,
    OPERAND_AND_SIGN = 2,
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

/* A single operand beside the construct keeps its class, since a compiler may fold `1 + (1)` where
 * it builds a tree for `x + (1)`. */
static uint64_t hash_with_neighbours(uint64_t hash, struct construct construct, struct cuts cuts) {
    const struct tokens *tokens = &construct.source->tokens;
    size_t token_count = construct.first - cuts.open + cuts.close_end - construct.end;
    enum detail detail =
        token_count <= OPERAND_AND_SIGN ? BY_CLASS : usual_detail(construct.source);
    size_t position = cuts.open;
    while (position < cuts.close_end) {
        if (position == construct.first) {
            hash = hash_with(hash, 0);
            position = construct.end;
            continue;
        }
        if (!is_layout(&tokens->items[position]))
            hash = hash_with(hash, token_kind(tokens, position, detail));
        position = element_after(tokens, position);
    }
    return hash;
}

/* A hash of the construct's first and last tokens. */
static uint64_t kind_of_construct(struct construct construct) {
    const struct tokens *tokens = &construct.source->tokens;
    uint64_t kind = hash_with(construct.source->format, tokens->items[construct.first].class);
    /* The delimiters of `{% if %} ... {% endif %}` are themselves in brackets. */
    if (tokens->items[construct.first].partner != construct.end - 1)
        kind = hash_with(kind, element_kind(tokens, construct.first, BY_CLASS));
    return hash_with(kind, tokens->items[construct.end - 1].class);
}

/* A nest has two junctions: where one open meets the next, and where one close does. */
struct junction {
    uint64_t hash;
    enum likelihood likelihood;
};

static struct junction junction_of(struct split_queue *queue, const struct tokens *tokens,
                                   size_t first, size_t end) {
    uint32_t last_family = token_kind(tokens, token_before(tokens, end), BY_FAMILY);
    uint32_t first_family = token_kind(tokens, token_from(tokens, first), BY_FAMILY);
    struct junction junction = {hash_pair(last_family, first_family),
                                likelihood_of(&queue->junctions, last_family, first_family)};
    /* Some languages need a newline at a junction, and others forbid one. */
    if (is_layout(&tokens->items[end - 1]) || is_layout(&tokens->items[first]))
        junction.hash = hash_with(junction.hash, '\n');
    return junction;
}

static struct label label_at_junctions(const struct source *source, size_t hole,
                                       struct junction opens, struct junction closes) {
    struct junction worse = opens.likelihood <= closes.likelihood ? opens : closes;
    if (worse.likelihood == UNLIKELY)
        return (struct label){.junction = hash_pair(source->format, worse.hash),
                              .most_rejections = REJECTIONS_IF_UNLIKELY};
    bool are_seen = worse.likelihood == SEEN;
    return (struct label){
        .junction = hash_with(scope_of(source, hole), hash_pair(opens.hash, closes.hash)),
        .most_rejections = are_seen ? REJECTIONS_IF_SEEN : REJECTIONS_IF_POSSIBLE};
}

static void offer_nest(struct split_queue *queue, struct construct construct, struct cuts cuts,
                       const struct hole *hole, enum nest_sort sort) {
    const struct tokens *tokens = &construct.source->tokens;
    cuts.open_end = hole->first;
    cuts.close = hole->end;
    uint64_t outline = hash_with_neighbours(kind_of_construct(construct), construct, cuts);
    uint64_t context = hash_with(scope_of(construct.source, construct.first),
                                 token_kind(tokens, token_before(tokens, cuts.open), BY_FAMILY));
    uint64_t whole = hash_with(hash_with(outline, context), hole->kind);

    struct junction opens = junction_of(queue, tokens, cuts.open, cuts.open_end);
    struct junction closes = junction_of(queue, tokens, cuts.close, cuts.close_end);
    struct label label = label_at_junctions(construct.source, hole->first, opens, closes);
    uint64_t lengths = hash_pair(cuts.open_end - cuts.open, cuts.close_end - cuts.close);
    label.variant = hash_with(whole, lengths);
    if (sort == BARE_NESTS) {
        label.junction = hash_with(whole, hash_pair(opens.hash, closes.hash));
        bool is_unlikely = opens.likelihood == UNLIKELY || closes.likelihood == UNLIKELY;
        label.most_rejections = is_unlikely ? 1 : REJECTIONS_OF_BARE_NESTS;
        add_kind(&queue->schedule, &label, whole);
    } else if (sort == NESTS_WITH_NEIGHBOURS) {
        add_kind(&queue->schedule, &label, outline);
    }
    size_t of_open = imbalance_of(&queue->keyword_weights, tokens, cuts.open, cuts.open_end);
    size_t of_close = imbalance_of(&queue->keyword_weights, tokens, cuts.close, cuts.close_end);
    label_imbalance(&label, construct.source, of_open + of_close);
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
    if (construct.is_doubtful && sort != BARE_NESTS)
        return;
    struct holes holes = holes_of(construct, sort);
    for (size_t choice = 0; choice < COUNT_OF(neighbour_choices); choice++) {
        struct cuts cuts = with_neighbours(construct, neighbour_choices[choice]);
        if (cuts.open == NOWHERE || cuts.close_end == NOWHERE)
            continue;
        /* An open such as `, (1` repeats to the same text as `1, (` does. */
        if (cuts.open < construct.first &&
            ends_a_statement(&construct.source->tokens.items[cuts.open]))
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
        struct construct construct = {
            .source = source, .first = first, .end = element_after(&source->tokens, first)};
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
