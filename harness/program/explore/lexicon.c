/* Guesses where strings and comments are, and looks up what is known of each guess. */
#include "program/explore/lexicon.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

/* A marker is no longer guessed once it has been refuted this often, and never confirmed. */
enum { MOST_REFUTATIONS = 6 };

/* Text that holds one of these may be parsed after all, as a shell's "$(date)" is. */
static const char NESTING_SIGNS[] = "([{}])$`";

/* The first that fits is taken, so a marker comes before any shorter one that it starts with. */
static const struct marker markers[] = {
    {"\"\"\"", "\"\"\"", .is_unmistakable = true},
    {"'''", "'''", .is_unmistakable = true},
    {"\"", "\"", .is_for_one_line = true, .is_unmistakable = true},
    {"'", "'", .is_for_one_line = true},
    {"/*", "*/", .is_comment = true, .is_unmistakable = true},
    {"<!--", "-->", .is_comment = true, .is_unmistakable = true},
    {"(*", "*)", .is_comment = true},
    {"{-", "-}", .is_comment = true},
    {"//", "", .is_comment = true, .is_for_one_line = true},
    {"#", "", .is_comment = true, .is_for_one_line = true},
    {"--", "", .is_comment = true, .is_for_one_line = true},
    {";", "", .is_comment = true, .is_for_one_line = true},
    {"%", "", .is_comment = true, .is_for_one_line = true},
};

void lexicon_free(struct lexicon *lexicon) {
    kinds_free(&lexicon->keywords);
    kinds_free(&lexicon->confirmed);
    kinds_free(&lexicon->refuted);
}

bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || !isascii((unsigned char)byte);
}

uint64_t word_hash(struct bytes word) {
    return hash_with_bytes(0, word.data, word.length);
}

uint64_t marker_kind(const struct marker *marker) {
    return hash_with_bytes(0, marker->start, strlen(marker->start));
}

struct bytes body_of(struct free_text guess) {
    size_t start_length = strlen(guess.marker->start);
    size_t length = guess.text.length - start_length - strlen(guess.marker->end);
    return (struct bytes){guess.text.data + start_length, length};
}

static bool holds_any_of(struct bytes text, const char *signs) {
    for (const char *sign = signs; *sign != '\0'; sign++)
        if (memchr(text.data, *sign, text.length))
            return true;
    return false;
}

static bool is_double_quote(const struct marker *marker) {
    return strcmp(marker->start, "\"") == 0;
}

bool is_plain_string(struct free_text guess) {
    return is_double_quote(guess.marker) && !holds_any_of(guess.text, NESTING_SIGNS);
}

/* ---- Guessing */

static bool has_at(struct bytes text, size_t offset, const char *wanted) {
    size_t length = strlen(wanted);
    return offset + length <= text.length && memcmp(text.data + offset, wanted, length) == 0;
}

/* Returns the offset just past the free text whose body starts at `offset`, or 0 if it has no end.
 * A comment does not take in the end of its line. */
static size_t end_of_free_text(struct bytes text, size_t offset, const struct marker *marker) {
    if (!marker->is_for_one_line) {
        size_t end_length = strlen(marker->end);
        char *end = memmem(text.data + offset, text.length - offset, marker->end, end_length);
        return end ? (size_t)(end - text.data) + end_length : 0;
    }
    size_t body = offset;
    while (offset < text.length && text.data[offset] != '\n' && text.data[offset] != '\r') {
        if (!marker->is_comment && text.data[offset] == marker->end[0])
            return offset + 1;
        if (!marker->is_comment && text.data[offset] == '\\')
            offset++;
        offset++;
    }
    return marker->is_comment && offset > body ? offset : 0;
}

static bool is_worth_guessing(const struct lexicon *lexicon, const struct marker *marker) {
    uint64_t kind = marker_kind(marker);
    if (is_double_quote(marker) || kinds_contain(&lexicon->confirmed, kind))
        return true;
    if (lexicon->presumption == PRESUME_ALL)
        return kinds_number(&lexicon->refuted, kind) < MOST_REFUTATIONS;
    return lexicon->presumption == PRESUME_UNMISTAKABLE && marker->is_unmistakable;
}

/* Hashes the signs in a text, in their order. */
static uint64_t hash_with_signs(uint64_t hash, struct bytes text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_word_byte(text.data[i]) && text.data[i] != ' ')
            hash = hash_with(hash, (unsigned char)text.data[i]);
    return hash;
}

/* A guess is known by its marker and by the byte before it. It is also known by what may have a
 * meaning in it: its signs if any of them could nest, and the word that starts `#include`. */
static uint64_t kind_of_guess(struct free_text guess, char before) {
    uint64_t kind = hash_with(marker_kind(guess.marker), (unsigned char)before);
    struct bytes body = body_of(guess);
    if (holds_any_of(body, NESTING_SIGNS) || holds_any_of(body, "<"))
        kind = hash_with_signs(kind, body);
    size_t word_length = 0;
    while (guess.marker->is_comment && word_length < body.length &&
           is_word_byte(body.data[word_length]))
        word_length++;
    return hash_with_bytes(kind, body.data, word_length);
}

static char byte_before(struct bytes text, size_t offset) {
    if (offset == 0)
        return '\n';
    return text.data[offset - 1];
}

struct free_text free_text_between(struct bytes text, const struct marker *marker, size_t start,
                                   size_t end) {
    struct free_text guess = {.marker = marker, .text = {text.data + start, end - start}};
    guess.kind = kind_of_guess(guess, byte_before(text, start));
    return guess;
}

struct free_text guess_free_text(const struct lexicon *lexicon, struct bytes text, size_t offset) {
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const struct marker *marker = &markers[i];
        if (marker->start[0] != text.data[offset] || !has_at(text, offset, marker->start))
            continue;
        /* After a word, a marker is more likely an apostrophe or an operator. */
        if ((is_word_byte(byte_before(text, offset)) && !marker->is_unmistakable) ||
            !is_worth_guessing(lexicon, marker))
            continue;
        size_t end = end_of_free_text(text, offset + strlen(marker->start), marker);
        if (end > 0)
            return free_text_between(text, marker, offset, end);
    }
    return (struct free_text){0};
}

bool is_free_text(const struct lexicon *lexicon, struct free_text guess) {
    if (is_plain_string(guess) || kinds_contain(&lexicon->confirmed, guess.kind))
        return true;
    return lexicon->presumption != PRESUME_NOTHING && !kinds_contain(&lexicon->refuted, guess.kind);
}
