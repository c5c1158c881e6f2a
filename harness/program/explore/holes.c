/* Walks the elements of a construct, and gives each hole a kind. */
#include "program/explore/holes.h"

#include "base/hash.h"
#include "program/explore/surroundings.h"

struct walk {
    struct holes *holes;
    const struct source *source;
    uint64_t path;    /* a hash of the further brackets that the holes lie inside */
    uint64_t keyword; /* the class of the last keyword since a `,`, `;` or newline, or 0 */
};

static void add_hole(const struct walk *walk, size_t first, size_t end) {
    const struct tokens *tokens = &walk->source->tokens;
    uint64_t kind = hash_with(walk->path, walk->keyword);
    kind = hash_with(kind, token_kind(tokens, token_before(tokens, first), BY_FAMILY));
    kind = hash_with(kind, token_kind(tokens, token_from(tokens, end), BY_FAMILY));
    struct hole hole = {.first = first,
                        .end = end,
                        .kind = kind,
                        .starts_a_line = is_layout(&tokens->items[first - 1]),
                        .ends_a_line = is_layout(&tokens->items[end])};
    struct holes *holes = walk->holes;
    for (size_t i = 0; i < holes->count; i++) {
        const struct hole *other = &holes->items[i];
        if (other->kind == kind && other->starts_a_line == hole.starts_a_line &&
            other->ends_a_line == hole.ends_a_line)
            return;
    }
    if (holes->count < MOST_HOLES) {
        holes->items[holes->count] = hole;
        holes->count++;
    }
}

/* A separator divides the inside of a construct into items, as `,` and `then` do. */
static bool is_separator(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    if (token->partner != NOWHERE)
        return false;
    if (!is_keyword(token))
        return token->class == ',' || token->class == ';' || is_layout(token);
    /* A keyword that is called, as in `max(`, separates nothing, and nor does one in quotes. */
    const struct token *next = &tokens->items[position + 1];
    bool is_called = next->class == '(' && next->start == token->start + token->length;
    return !is_called && !token->marker;
}

/* In `{"not": 1, "size": 2}`, only the key says which of the two values may be another object. */
static void pass_element(struct walk *walk, size_t position) {
    const struct token *token = &walk->source->tokens.items[position];
    bool is_key = walk->source->tells_names_apart && is_name_or_literal(token) &&
                  token->class != NUMBER && walk->keyword == 0;
    if (token->class == ',' || token->class == ';' || token->class == '\n')
        walk->keyword = 0;
    else if (is_key || (is_keyword(token) && token->partner == NOWHERE))
        walk->keyword = token->class;
}

/* Adds the holes at the top level of a range: the whole range; each item between separators; each
 * name, literal or bracketed group; and all that follows a group, as a body follows parameters. */
static void add_holes_at_top(struct walk walk, size_t first, size_t end) {
    const struct tokens *tokens = &walk.source->tokens;
    /* `(select 1)` and `(1)` may be different constructs. */
    struct walk whole = walk;
    if (first < end && is_keyword(&tokens->items[first]))
        whole.keyword = tokens->items[first].family;
    add_hole(&whole, first, end);
    struct walk at_item_start = walk;
    size_t item_start = first;
    size_t element = first;
    while (element < end && walk.holes->count < MOST_HOLES) {
        size_t next = element_after(tokens, element);
        if (next > end)
            return;
        if (!is_separator(tokens, element) && (next == end || is_separator(tokens, next)))
            add_hole(&at_item_start, item_start, next);

        bool is_group = opens_brackets(tokens, element);
        if (is_group || is_name_or_literal(&tokens->items[element]))
            add_hole(&walk, element, next);
        if (is_group && next < end)
            add_hole(&walk, next, end);
        pass_element(&walk, element);
        if (is_separator(tokens, element)) {
            item_start = next;
            at_item_start = walk;
        }
        element = next;
    }
}

static void add_holes_at_depth(struct walk walk, size_t first, size_t end, int depth) {
    if (depth == 0) {
        add_holes_at_top(walk, first, end);
        return;
    }
    const struct tokens *tokens = &walk.source->tokens;
    size_t element = first;
    while (element < end) {
        size_t next = element_after(tokens, element);
        if (next > end)
            return;
        if (opens_brackets(tokens, element)) {
            uint64_t path = hash_with(walk.path, walk.keyword);
            struct walk inner = {.holes = walk.holes,
                                 .source = walk.source,
                                 .path = hash_with(path, scope_of(walk.source, element + 1))};
            add_holes_at_depth(inner, element + 1, next - 1, depth - 1);
        }
        pass_element(&walk, element);
        element = next;
    }
}

void add_holes(struct holes *holes, const struct source *source, size_t first, size_t end,
               int depth) {
    add_holes_at_depth((struct walk){.holes = holes, .source = source}, first, end, depth);
}
