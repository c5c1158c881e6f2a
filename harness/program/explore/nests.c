/* Finds the holes in a construct, and makes splits around each. */
#include "program/explore/nests.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    /* Each hole costs a run for every choice of neighbours, so a construct gets only a few. */
    MOST_HOLES = 12,
    /* A hole may lie inside this many further pairs of brackets, as `x` does in `{ f([x]) }`. */
    DEEPEST_HOLE = 2,
};

/* How many elements on each side of a construct are repeated with it. For example, `f( )` needs
 * one before, `1 + ( )` needs two before, and `do { } while ( ) ;` needs one before and three
 * after. */
static const struct neighbours {
    int before, after;
} neighbour_choices[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0},
                         {0, 1}, {0, 2}, {1, 1}, {2, 1}, {1, 3}};

struct holes {
    struct hole {
        size_t first, end;
    } items[MOST_HOLES];
    size_t count;
    struct kinds seen;
};

/* Holes with the same surroundings are alike whatever they hold, so only the first is kept. */
static void add_hole(const struct tokens *tokens, size_t first, size_t end, struct holes *holes) {
    uint64_t what_precedes = kind_of_piece(tokens, first, first);
    uint64_t kind = hash_with(what_precedes, tokens->items[end].class);
    if (holes->count < MOST_HOLES && kinds_add(&holes->seen, kind)) {
        holes->items[holes->count] = (struct hole){first, end};
        holes->count++;
    }
}

/* A separator divides the inside of a construct into items, as `,` and `then` do. */
static bool is_separator(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    if (token->partner != NOWHERE)
        return false;
    if (!is_keyword(token))
        return token->class == ',' || token->class == ';' || token->class == '\n';
    /* A keyword that is called, as in `max(`, separates nothing. */
    const struct token *next = &tokens->items[position + 1];
    bool is_called = next->class == '(' && next->start == token->start + token->length;
    return !is_called;
}

/* Adds the holes at the top level of a range: the whole range; each item between separators; each
 * name, literal or bracketed group; and all that follows a group, as a body follows parameters. */
static void add_holes(const struct tokens *tokens, size_t first, size_t end, struct holes *holes) {
    add_hole(tokens, first, end, holes);
    size_t item_start = first;
    size_t element = first;
    while (element < end) {
        size_t next = element_after(tokens, element);
        if (next > end)
            return;
        if (is_separator(tokens, element))
            item_start = next;
        else if (next == end || is_separator(tokens, next))
            add_hole(tokens, item_start, next, holes);

        bool is_group = opens_brackets(tokens, element);
        if (is_group || is_name_or_literal(&tokens->items[element]))
            add_hole(tokens, element, next, holes);
        if (is_group && next < end)
            add_hole(tokens, next, end, holes);
        element = next;
    }
}

/* Adds the holes that lie inside exactly `depth` pairs of brackets within the range. */
static void add_holes_at_depth(const struct tokens *tokens, size_t first, size_t end, int depth,
                               struct holes *holes) {
    if (depth == 0) {
        add_holes(tokens, first, end, holes);
        return;
    }
    size_t element = first;
    while (element < end) {
        size_t next = element_after(tokens, element);
        if (next > end)
            return;
        if (opens_brackets(tokens, element))
            add_holes_at_depth(tokens, element + 1, next - 1, depth - 1, holes);
        element = next;
    }
}

/* The shallowest holes come first, so they are the ones that are kept if there are too many. */
static void find_holes(const struct tokens *tokens, size_t first, size_t end, struct holes *holes) {
    bool is_bracketed = tokens->items[first].partner == end - 1;
    size_t inside = is_bracketed ? first + 1 : element_after(tokens, first);
    size_t inside_end = is_bracketed ? end - 1 : element_before(tokens, end);
    for (int depth = 0; depth <= DEEPEST_HOLE; depth++)
        add_holes_at_depth(tokens, inside, inside_end, depth, holes);
}

void add_nests(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
               struct splits *splits) {
    struct holes holes = {0};
    find_holes(tokens, first, end, &holes);
    for (size_t choice = 0; choice < COUNT_OF(neighbour_choices); choice++) {
        struct cuts cuts = {.open = first, .close_end = end};
        for (int step = 0; step < neighbour_choices[choice].before; step++)
            cuts.open = element_before(tokens, cuts.open);
        for (int step = 0; step < neighbour_choices[choice].after; step++)
            cuts.close_end = element_after(tokens, cuts.close_end);
        if (cuts.open == NOWHERE || cuts.close_end == NOWHERE)
            continue;

        for (size_t i = 0; i < holes.count; i++) {
            cuts.open_end = holes.items[i].first;
            cuts.close = holes.items[i].end;
            struct split split = split_at(tokens, cuts);
            if (kinds_add(seen, split.kind))
                APPEND(*splits, split);
        }
    }
    kinds_free(&holes.seen);
}
