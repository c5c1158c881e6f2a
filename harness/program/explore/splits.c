#include "program/explore/splits.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PIECE = 8, /* in elements, and then in tokens */
    MOST_PIECE_TOKENS = 32,
    SHORT_PIECE = 3,
    MOST_HOLES = 12,
    DEEPEST_HOLE = 2,
};

static int by_value(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

/* The tree holds the kinds themselves, in place of pointers. */
static void *as_key(uint64_t kind) {
    return (void *)kind; /* NOLINT(performance-no-int-to-ptr) */
}

bool kinds_contain(const struct kinds *kinds, uint64_t kind) {
    return tfind(as_key(kind), &kinds->tree, by_value);
}

bool kinds_add(struct kinds *kinds, uint64_t kind) {
    return !kinds_contain(kinds, kind) && tsearch(as_key(kind), &kinds->tree, by_value);
}

static void keep(void *key) {
    (void)key;
}

void kinds_free(struct kinds *kinds) {
    tdestroy(kinds->tree, keep);
}

static uint64_t class_before(const struct tokens *tokens, size_t position) {
    return position && position != NOWHERE ? tokens->items[position - 1].class : 0;
}

/* A comma in `max(1, 2)` need not do what one in `[1, 2]` does. */
static uint64_t scope_of(const struct tokens *tokens, size_t position) {
    size_t parent = tokens->items[position].parent;
    if (parent == NOWHERE)
        return 0;
    bool is_named = parent && tokens->items[parent - 1].class >= WORD;
    return hash_with(hash_with(1, tokens->items[parent].class),
                     is_named ? class_before(tokens, parent) : 0);
}

static uint64_t with_classes(uint64_t hash, const struct tokens *tokens, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        hash = hash_with(hash, tokens->items[i].class);
    return hash;
}

uint64_t kind_of_piece(const struct tokens *tokens, size_t first, size_t end) {
    return with_classes(hash_with(scope_of(tokens, first), class_before(tokens, first)), tokens,
                        first, end);
}

static struct bytes with_space(struct bytes text) {
    char *spaced = resize(NULL, text.length + 1, 1);
    *(char *)mempcpy(spaced, text.data, text.length) = ' ';
    text = (struct bytes){permanent_copy(spaced, text.length + 1), text.length + 1};
    free(spaced);
    return text;
}

/* So that `fi` twice is not `fifi`. */
static struct bytes repeatable(const struct tokens *tokens, size_t first, size_t end) {
    struct bytes text = text_between(tokens, first, end);
    return first < end && tokens->items[first].class >= WORD && is_word_byte(text.data[0]) &&
                   is_word_byte(text.data[text.length - 1])
               ? with_space(text)
               : text;
}

struct split split_at(const struct tokens *tokens, const size_t cuts[4]) {
    struct split split = {.shape.parts = {text_between(tokens, 0, cuts[0]),
                                          repeatable(tokens, cuts[0], cuts[1]),
                                          text_between(tokens, cuts[1], cuts[2]),
                                          repeatable(tokens, cuts[2], cuts[3]),
                                          text_between(tokens, cuts[3], tokens->count)},
                          .kind = kind_of_piece(tokens, cuts[0], cuts[1])};
    if (cuts[2] < cuts[3])
        split.kind = with_classes(hash_with(split.kind, UINT64_MAX), tokens, cuts[2], cuts[3]);
    split.rotation = cuts[2] < cuts[3] ? split.kind : UINT64_MAX;
    for (size_t i = cuts[0]; i < cuts[1]; i++) {
        uint64_t turned = with_classes(with_classes(scope_of(tokens, cuts[0]), tokens, i, cuts[1]),
                                       tokens, cuts[0], i);
        if (cuts[2] == cuts[3] && turned < split.rotation)
            split.rotation = turned;
        if (!is_plain(&tokens->items[i]))
            split.marks |= UINT64_C(1) << hash_with(0, tokens->items[i].class) % 64;
    }
    return split;
}

static void add_piece(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
                      struct splits *splits) {
    if (!kinds_add(seen, kind_of_piece(tokens, first, end)))
        return;
    struct split split = split_at(tokens, (size_t[]){first, end, end, end});
    split.is_short = end - first <= SHORT_PIECE && split.marks;
    APPEND(*splits, split);
    /* `--` may start a comment where `- -` does not. */
    struct bytes open = split.shape.parts[OPEN];
    if (split.is_short && open.length == 1 && *open.data > ' ' && !is_word_byte(*open.data)) {
        split.shape.parts[OPEN] = with_space(open);
        split.rotation++;
        APPEND(*splits, split);
    }
}

void add_pieces(const struct tokens *tokens, size_t end, struct kinds *seen,
                struct splits *splits) {
    for (size_t first = 0; first < end; first++) {
        /* These need not be balanced. */
        for (size_t next = first + 1; next <= first + SHORT_PIECE && next <= tokens->count; next++)
            add_piece(tokens, first, next, seen, splits);
        size_t next = first;
        for (int elements = 0;
             elements < LONGEST_PIECE && (next = element_after(tokens, next)) != NOWHERE &&
             next - first <= MOST_PIECE_TOKENS;
             elements++)
            add_piece(tokens, first, next, seen, splits);
    }
}

void add_inner_bytes(const struct tokens *tokens, struct kinds *seen, struct splits *splits) {
    struct bytes text = tokens->text;
    for (const struct token *token = tokens->items; token < tokens->items + tokens->count;
         token++) {
        bool is_string = token->class == STRING;
        for (size_t at = token->start + is_string, length;
             token->length > 1 && at < token->start + token->length - is_string; at += length) {
            length = text.data[at] == '\\' ? 2 : 1;
            /* In a word, any letter may be an operator. In a string or a number, they are all
             * alike. */
            uint64_t what = length == 2                           ? WORD
                            : is_string || token->class == NUMBER ? 0
                                                                  : (unsigned char)text.data[at];
            uint64_t kind =
                hash_with(hash_with(UINT64_MAX, what), is_string ? STRING : token->class == NUMBER);
            if (kinds_add(seen, kind))
                APPEND(*splits,
                       (struct split){.shape.parts = {{text.data, at},
                                                      {text.data + at, length},
                                                      [SUFFIX] = {text.data + at + length,
                                                                  text.length - at - length}},
                                      .kind = kind,
                                      .rotation = kind,
                                      .marks = UINT64_MAX,
                                      .is_short = true});
        }
    }
}

struct holes {
    struct {
        size_t first, end;
    } items[MOST_HOLES];
    size_t count;
    struct kinds seen;
};

static void add_hole(const struct tokens *tokens, size_t first, size_t end, struct holes *holes) {
    uint64_t kind = hash_with(kind_of_piece(tokens, first, first), tokens->items[end].class);
    if (holes->count < MOST_HOLES && kinds_add(&holes->seen, kind))
        holes->items[holes->count++] = (__typeof__(holes->items[0])){first, end};
}

/* A keyword that is called, as in `max(`, separates nothing. */
static bool is_separator(const struct token *token) {
    bool is_called = is_keyword(token) && token[1].class == '(' &&
                     token[1].start == token->start + token->length;
    return token->partner == NOWHERE && !is_called &&
           (is_keyword(token) || token->class == ',' || token->class == ';' ||
            token->class == '\n');
}

/* All of the inside; each word or bracketed group there; each stretch between separators; and all
 * that follows a group, as a body follows its parameters. */
static void add_holes(const struct tokens *tokens, size_t first, size_t end, struct holes *holes) {
    add_hole(tokens, first, end, holes);
    for (size_t at = first, stretch = first, next;
         at < end && (next = element_after(tokens, at)) <= end; at = next) {
        bool ends_stretch = next == end || is_separator(&tokens->items[next]);
        if (is_separator(&tokens->items[at]))
            stretch = next;
        else if (ends_stretch)
            add_hole(tokens, stretch, next, holes);
        if (is_plain(&tokens->items[at]) || next > at + 1)
            add_hole(tokens, at, next, holes);
        if (next > at + 1 && next < end)
            add_hole(tokens, next, end, holes);
    }
}

static void add_deeper_holes(const struct tokens *tokens, size_t first, size_t end, int depth,
                             struct holes *holes) {
    for (size_t at = first, next; at < end && (next = element_after(tokens, at)) <= end; at = next)
        if (next > at + 1 && depth == 1)
            add_holes(tokens, at + 1, next - 1, holes);
        else if (next > at + 1)
            add_deeper_holes(tokens, at + 1, next - 1, depth - 1, holes);
}

void add_nests(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
               struct splits *splits) {
    /* How many elements to take in on each side, as `f(`, `1 + (` and `do { } while ( ) ;` need. */
    static const int neighbours[][2] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0},
                                        {0, 1}, {0, 2}, {1, 1}, {2, 1}, {1, 3}};
    bool is_bracketed = tokens->items[first].partner == end - 1;
    size_t inside = is_bracketed ? first + 1 : element_after(tokens, first);
    size_t inside_end = is_bracketed ? end - 1 : element_before(tokens, end);
    struct holes holes = {0};
    add_holes(tokens, inside, inside_end, &holes);
    for (int depth = 1; depth <= DEEPEST_HOLE; depth++)
        add_deeper_holes(tokens, inside, inside_end, depth, &holes);
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        size_t from = first, to = end;
        for (int step = 0; step < neighbours[i][0]; step++)
            from = element_before(tokens, from);
        for (int step = 0; step < neighbours[i][1]; step++)
            to = element_after(tokens, to);
        for (size_t h = 0; h < holes.count && from != NOWHERE && to != NOWHERE; h++) {
            struct split split =
                split_at(tokens, (size_t[]){from, holes.items[h].first, holes.items[h].end, to});
            if (kinds_add(seen, split.kind))
                APPEND(*splits, split);
        }
    }
    kinds_free(&holes.seen);
}
