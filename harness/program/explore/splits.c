/* Makes a split from positions in a sample, and lists the pieces of a sample to repeat. */
#include "program/explore/splits.h"

#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/join.h"

enum {
    /* These caps keep the number of pieces proportional to the length of the sample. */
    MOST_PIECE_ELEMENTS = 8,
    MOST_PIECE_TOKENS = 32,
    /* A piece of up to this many tokens is short. */
    SHORT_PIECE_TOKENS = 3,
    SYNTAX_BITS = 64,
    ESCAPE_BYTES = 2,
};

/* No token has this class, so it keeps the fields of a hash apart. */
static const uint64_t HASH_SEPARATOR = UINT64_MAX;
static const uint64_t ALL_SYNTAX_BITS = UINT64_MAX;

/* ---- One split */

static struct bytes with_space(struct bytes text) {
    return permanent_joined(text, (struct bytes){.data = " ", .length = 1});
}

/* The text of a range, with a space added if its copies would merge: `fi` twice is not `fifi`. */
static struct bytes repeatable_text(const struct tokens *tokens, size_t first, size_t end) {
    struct bytes text = text_between(tokens, first, end);
    /* Tokens that are single bytes are meant to merge, as the letters of a mangled name do. */
    if (first >= end || tokens->items[first].class < WORD)
        return text;
    bool would_merge = is_word_byte(text.data[0]) && is_word_byte(text.data[text.length - 1]);
    return would_merge ? with_space(text) : text;
}

/* Hashes every rotation of a piece and takes the least, which all of its rotations then share. */
static uint64_t rotation_kind_of(const struct tokens *tokens, size_t first, size_t end) {
    uint64_t least = UINT64_MAX;
    for (size_t start = first; start < end; start++) {
        uint64_t hash = scope_of(tokens, first);
        hash = hash_with_classes(hash, tokens, start, end);
        hash = hash_with_classes(hash, tokens, first, start);
        if (hash < least)
            least = hash;
    }
    return least;
}

static uint64_t syntax_bits_of(const struct tokens *tokens, size_t first, size_t end) {
    uint64_t bits = 0;
    for (size_t i = first; i < end; i++) {
        if (is_name_or_literal(&tokens->items[i]))
            continue;
        uint64_t bit = hash_with(0, tokens->items[i].class) % SYNTAX_BITS;
        bits |= UINT64_C(1) << bit;
    }
    return bits;
}

struct split split_at(const struct tokens *tokens, struct cuts cuts) {
    struct split split = {
        .shape.parts = {[PREFIX] = text_between(tokens, 0, cuts.open),
                        [OPEN] = repeatable_text(tokens, cuts.open, cuts.open_end),
                        [MIDDLE] = text_between(tokens, cuts.open_end, cuts.close),
                        [CLOSE] = repeatable_text(tokens, cuts.close, cuts.close_end),
                        [SUFFIX] = text_between(tokens, cuts.close_end, tokens->count)},
        .kind = kind_of_piece(tokens, cuts.open, cuts.open_end),
        .syntax_bits = syntax_bits_of(tokens, cuts.open, cuts.open_end),
    };
    bool has_close = cuts.close < cuts.close_end;
    if (has_close) {
        split.kind = hash_with(split.kind, HASH_SEPARATOR);
        split.kind = hash_with_classes(split.kind, tokens, cuts.close, cuts.close_end);
        split.rotation_kind = split.kind;
    } else {
        split.rotation_kind = rotation_kind_of(tokens, cuts.open, cuts.open_end);
    }
    return split;
}

/* ---- Pieces that are made of tokens */

static bool is_one_sign(struct bytes text) {
    return text.length == 1 && text.data[0] > ' ' && !is_word_byte(text.data[0]);
}

static void add_piece(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
                      struct splits *splits) {
    if (!kinds_add(seen, kind_of_piece(tokens, first, end)))
        return;
    struct cuts cuts = {.open = first, .open_end = end, .close = end, .close_end = end};
    struct split split = split_at(tokens, cuts);
    split.is_short = end - first <= SHORT_PIECE_TOKENS && split.syntax_bits != 0;
    APPEND(*splits, split);

    /* `--` may start a comment where `- -` does not, so a sign is also tried with a space. That
     * split gets another rotation kind, or it would be dropped as a duplicate. */
    if (split.is_short && is_one_sign(split.shape.parts[OPEN])) {
        split.shape.parts[OPEN] = with_space(split.shape.parts[OPEN]);
        split.rotation_kind++;
        APPEND(*splits, split);
    }
}

/* The brackets in a short piece need not be balanced: `f(a)` gives `f`, `f(` and `f(a`. */
static void add_short_pieces(const struct tokens *tokens, size_t first, struct kinds *seen,
                             struct splits *splits) {
    for (size_t length = 1; length <= SHORT_PIECE_TOKENS; length++)
        if (first + length <= tokens->count)
            add_piece(tokens, first, first + length, seen, splits);
}

/* A longer piece is made of whole elements: `f(a) + b` gives `f`, `f(a)`, `f(a) +` and so on. */
static void add_balanced_pieces(const struct tokens *tokens, size_t first, struct kinds *seen,
                                struct splits *splits) {
    size_t end = first;
    for (int elements = 1; elements <= MOST_PIECE_ELEMENTS; elements++) {
        end = element_after(tokens, end);
        if (end == NOWHERE || end - first > MOST_PIECE_TOKENS)
            return;
        add_piece(tokens, first, end, seen, splits);
    }
}

void add_pieces(const struct tokens *tokens, size_t end, struct kinds *seen,
                struct splits *splits) {
    for (size_t first = 0; first < end; first++) {
        add_short_pieces(tokens, first, seen, splits);
        add_balanced_pieces(tokens, first, seen, splits);
    }
}

/* ---- Pieces from inside a token */

/* In a word, any letter may be an operator, so each has its own kind. The bytes of strings are all
 * of one kind, and so are the bytes of numbers. Escapes are a kind apart. */
static uint64_t kind_of_inner_byte(const struct token *token, char byte) {
    enum { IN_A_WORD = 0, IN_A_NUMBER = 1, IN_A_STRING = STRING };
    enum { ANY_BYTE = 0, ANY_ESCAPE = WORD };
    uint64_t place = IN_A_WORD;
    if (token->class == STRING)
        place = IN_A_STRING;
    else if (token->class == NUMBER)
        place = IN_A_NUMBER;

    uint64_t content = ANY_BYTE;
    if (byte == '\\')
        content = ANY_ESCAPE;
    else if (place == IN_A_WORD)
        content = (unsigned char)byte;
    return hash_with(hash_with(HASH_SEPARATOR, content), place);
}

static struct split split_at_bytes(struct bytes text, size_t start, size_t length, uint64_t kind) {
    size_t end = start + length;
    return (struct split){
        .shape.parts = {[PREFIX] = {text.data, start},
                        [OPEN] = {text.data + start, length},
                        [SUFFIX] = {text.data + end, text.length - end}},
        .kind = kind,
        .rotation_kind = kind,
        /* Nothing is known of what the byte means, so it may be any syntax. */
        .syntax_bits = ALL_SYNTAX_BITS,
        .is_short = true,
    };
}

static void add_bytes_of_token(struct bytes text, const struct token *token, struct kinds *seen,
                               struct splits *splits) {
    size_t quote_bytes = token->class == STRING ? 1 : 0;
    size_t offset = token->start + quote_bytes;
    size_t end = token->start + token->length - quote_bytes;
    while (offset < end) {
        char byte = text.data[offset];
        size_t length = byte == '\\' ? ESCAPE_BYTES : 1;
        uint64_t kind = kind_of_inner_byte(token, byte);
        if (kinds_add(seen, kind))
            APPEND(*splits, split_at_bytes(text, offset, length, kind));
        offset += length;
    }
}

void add_inner_bytes(const struct tokens *tokens, struct kinds *seen, struct splits *splits) {
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->items[i].length > 1)
            add_bytes_of_token(tokens->text, &tokens->items[i], seen, splits);
}
