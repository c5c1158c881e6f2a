/* Cuts a token into characters, and into stretches of letters or of digits. */
#include "program/explore/inner_pieces.h"

#include "base/hash.h"
#include "program/explore/pieces.h"
#include "program/explore/surroundings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_CODE_BYTES = 4,
    /* Brackets inside a token are matched only over this many bytes. */
    LONGEST_BRACKETED_BYTES = 400,
};

/* Characters and stretches have these kinds, or else the value of their one byte. */
enum { LETTERS = 256, DIGITS, ESCAPE, BEYOND_ASCII };

/* These keep apart the hashes of different things that are made from the same bytes. */
enum hash_seed { CHARACTER = 1, STRETCHES, BRACKETS, NESTED_COMMENT, SPACE };

/* Little is known of what the bytes inside a token mean, so they may be any syntax. */
static const uint64_t ALL_SYNTAX_BITS = UINT64_MAX;

static const char OPENERS[] = "([{<";
static const char CLOSERS[] = ")]}>";

/* The bytes of one token, without its markers. */
struct inside {
    struct split_queue *queue;
    const struct source *source;
    const struct token *token;
    const char *text; /* of the whole source */
    size_t start, end;
    uint64_t place; /* tokens that are equal in this are assumed to be read by the same code */
};

static bool is_in_a_word(const struct inside *inside) {
    return is_word_byte(inside->text[inside->token->start]);
}

static void offer_bytes(const struct inside *inside, struct cuts offsets, uint64_t kind) {
    struct split split = {.source = inside->source,
                          .offsets = offsets,
                          .syntax_bits = ALL_SYNTAX_BITS,
                          .kind_if_rejected = hash_with(inside->place, kind)};
    /* In a mangled name, each letter may be a construct of its own. */
    bool is_one_byte = offsets.open_end == offsets.open + 1;
    if (is_one_byte && is_in_a_word(inside) && isalpha((unsigned char)inside->text[offsets.open]))
        split.syntax_bits = syntax_bit_of((unsigned char)inside->text[offsets.open]);
    offer_once(inside->queue, split, split.kind_if_rejected);
}

static void offer_range(const struct inside *inside, size_t start, size_t end, uint64_t kind) {
    offer_bytes(inside, (struct cuts){start, end, end, end}, kind);
}

/* ---- Characters and stretches */

struct unit {
    size_t end;
    uint32_t kind;
};

/* In a word or a number, any letter may be an operator. In free text all letters are alike. */
static struct unit character_at(const struct inside *inside, size_t start) {
    unsigned char byte = (unsigned char)inside->text[start];
    struct unit unit = {.end = start + 1, .kind = byte};
    if (byte == '\\' && unit.end < inside->end) {
        unit = (struct unit){.end = start + strlen("\\n"), .kind = ESCAPE};
        /* The digits of \u00E9 and of \x41 are a part of the escape. */
        bool has_digits = strchr("uUx", inside->text[start + 1]) != NULL;
        while (has_digits && unit.end < inside->end &&
               isxdigit((unsigned char)inside->text[unit.end]))
            unit.end++;
        if (has_digits)
            unit.kind = ESCAPE + (unsigned char)inside->text[start + 1];
    } else if (isdigit(byte)) {
        unit.kind = DIGITS;
    } else if (isalpha(byte) && !is_in_a_word(inside)) {
        unit.kind = LETTERS;
    } else if (!isascii(byte)) {
        unit.kind = BEYOND_ASCII;
    }
    while (unit.end < inside->end && is_utf8_continuation(inside->text[unit.end]))
        unit.end++;
    return unit;
}

/* A stretch is as many letters or as many digits as follow each other, or one other character. One
 * letter beside digits keeps its own kind, as the `x` of `2x3` does. */
static struct unit stretch_at(const struct inside *inside, size_t start) {
    int (*belongs)(int) = isdigit((unsigned char)inside->text[start]) ? isdigit : isalpha;
    size_t end = start;
    while (end < inside->end && belongs((unsigned char)inside->text[end]))
        end++;
    if (end <= start + 1)
        return character_at(inside, start);
    return (struct unit){.end = end, .kind = belongs == isdigit ? DIGITS : LETTERS};
}

static void offer_characters(const struct inside *inside) {
    size_t start = inside->start;
    while (start < inside->end) {
        struct unit character = character_at(inside, start);
        offer_range(inside, start, character.end, hash_pair(CHARACTER, character.kind));
        start = character.end;
    }
}

static bool is_sign(struct unit unit) {
    return unit.kind < LETTERS && !isalpha((int)unit.kind);
}

/* Two stretches repeat to the same text in either order, so both orders have one kind. */
static void offer_two_stretches(const struct inside *inside) {
    size_t start = inside->start;
    while (start < inside->end) {
        struct unit first = stretch_at(inside, start);
        if (first.end == inside->end)
            return;
        struct unit second = stretch_at(inside, first.end);
        uint64_t kind = hash_pair(STRETCHES, first.kind) + hash_pair(STRETCHES, second.kind);
        if (is_in_a_word(inside) || is_sign(first) != is_sign(second))
            offer_range(inside, start, second.end, kind);
        start = first.end;
    }
}

/* ---- Nests inside free text */

/* Returns the offset of the bracket that closes the one at `opener`, or NOWHERE. */
static size_t closer_of(const struct inside *inside, size_t opener) {
    const char *bracket = strchr(OPENERS, inside->text[opener]);
    if (!bracket || *bracket == '\0')
        return NOWHERE;
    int depth = 0;
    for (size_t i = opener; i < inside->end && i < opener + LONGEST_BRACKETED_BYTES; i++) {
        if (inside->text[i] == *bracket)
            depth++;
        if (inside->text[i] == CLOSERS[bracket - OPENERS])
            depth--;
        if (depth == 0)
            return i;
    }
    return NOWHERE;
}

/* A bracket is nested alone, and also with a sign before it, as in `${`. */
static void offer_brackets(const struct inside *inside) {
    for (size_t opener = inside->start; opener < inside->end; opener++) {
        size_t closer = closer_of(inside, opener);
        if (closer == NOWHERE)
            continue;
        struct cuts offsets = {opener, opener + 1, closer, closer + 1};
        uint64_t kind = hash_pair(BRACKETS, (unsigned char)inside->text[opener]);
        offer_bytes(inside, offsets, kind);
        if (opener > inside->start && ispunct((unsigned char)inside->text[opener - 1])) {
            offsets.open--;
            offer_bytes(inside, offsets, hash_with(kind, (unsigned char)inside->text[opener - 1]));
        }
    }
}

/* Some languages let one comment hold another. */
static void offer_nested_comment(const struct inside *inside) {
    const struct token *token = inside->token;
    if (token->family != COMMENT)
        return;
    struct cuts offsets = {token->start, inside->start, inside->end, token->start + token->length};
    offer_bytes(inside, offsets, NESTED_COMMENT);
}

/* ---- Whole tokens */

/* Returns the hash for `place` in struct inside. */
static uint64_t place_of(const struct source *source, const struct token *token) {
    if (source->tells_names_apart && token->marker)
        return hash_with(source->format, token->class);
    if (token->marker) {
        bool is_fixed = is_keyword(token) || token->class == FIXED_STRING;
        return hash_with(hash_with(source->format, marker_kind(token->marker)),
                         is_fixed ? FIXED_STRING : STRING);
    }
    if (token->family >= FIRST_HASHED_CLASS)
        return hash_with(source->format, FIRST_HASHED_CLASS);
    return hash_with(source->format, token->class == NUMBER ? NUMBER : token->family);
}

static struct inside inside_of(struct split_queue *queue, const struct source *source,
                               const struct token *token) {
    struct inside inside = {.queue = queue,
                            .source = source,
                            .token = token,
                            .text = source->tokens.text.data,
                            .start = token->start,
                            .end = token->start + token->length,
                            .place = place_of(source, token)};
    if (token->marker) {
        inside.start += strlen(token->marker->start);
        inside.end -= strlen(token->marker->end);
    }
    return inside;
}

static void offer_space_after(struct split_queue *queue, const struct source *source,
                              const struct token *token) {
    struct inside between = {.queue = queue,
                             .source = source,
                             .token = token,
                             .text = source->tokens.text.data,
                             .place = source->format};
    size_t space = token->start + token->length;
    const struct token *next = token + 1;
    if (space < next->start)
        offer_range(&between, space, space + 1,
                    hash_pair(SPACE, (unsigned char)source->tokens.text.data[space]));
}

void offer_inner_pieces(struct split_queue *queue, const struct source *source) {
    for (size_t i = 0; i < source->tokens.count; i++) {
        const struct token *token = &source->tokens.items[i];
        offer_space_after(queue, source, token);
        /* Only a sign has a class below WORD. It has no inside, and has been tried as a whole. */
        if (token->class < WORD)
            continue;
        struct inside inside = inside_of(queue, source, token);
        offer_characters(&inside);
        offer_two_stretches(&inside);
        offer_brackets(&inside);
        offer_nested_comment(&inside);
    }
}

/* ---- Codes */

/* A code is no name, and mixes at least two of capitals, small letters and digits. */
static bool looks_like_a_code(const struct source *source, size_t position) {
    const struct token *token = &source->tokens.items[position];
    struct bytes text = text_of_token(&source->tokens, position);
    if (token->class == WORD || token->marker || !is_word_byte(text.data[0]) ||
        text.length < SHORTEST_CODE_BYTES)
        return false;
    bool has_capital = false, has_small_letter = false, has_digit = false;
    for (size_t i = 0; i < text.length; i++) {
        has_capital = has_capital || isupper((unsigned char)text.data[i]);
        has_small_letter = has_small_letter || islower((unsigned char)text.data[i]);
        has_digit = has_digit || isdigit((unsigned char)text.data[i]);
    }
    return (has_capital && has_small_letter) || (has_digit && (has_capital || has_small_letter));
}

/* A short text is taken whole, since a code may have punctuation in it. */
static struct source bytes_of_code(const struct source *source, const struct token *code) {
    if (source->tokens.text.length <= SHORT_SAMPLE_BYTES)
        return source_of_bytes(source, 0, source->tokens.text.length);
    size_t length = code->length < SHORT_SAMPLE_BYTES ? code->length : SHORT_SAMPLE_BYTES;
    return source_of_bytes(source, code->start, code->start + length);
}

void offer_pieces_of_codes(struct split_queue *queue, const struct source *source) {
    for (size_t i = 0; i < source->tokens.count; i++) {
        if (!looks_like_a_code(source, i))
            continue;
        struct source bytes = bytes_of_code(source, &source->tokens.items[i]);
        size_t first_offered = queue->waiting.count;
        offer_short_pieces(queue, &bytes);
        offer_long_pieces(queue, &bytes);
        /* The splits hold offsets in the text, so they need only a source that lasts. */
        for (size_t split = first_offered; split < queue->waiting.count; split++)
            queue->waiting.items[split].source = source;
        free(bytes.tokens.items);
    }
}
