/* A tokenizer that guesses at what most languages share: words, strings, brackets and tags. A wrong
 * guess only wastes runs or misses a shape, because the program judges every input that is made. */
#include "program/explore/tokens.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum {
    HASHED_CLASSES = 1 << 30,
    /* A `<` that is not closed within this many bytes is more likely a less-than sign. */
    LONGEST_TAG = 400,
    /* A text may have one byte in this many that is not UTF-8, as one in Latin-1 does. */
    BYTES_PER_INVALID_BYTE = 16,
};

bool is_binary(struct bytes text) {
    size_t invalid_bytes = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte < ' ' && !isspace(byte))
            return true;
        /* In UTF-8, a continuation byte never follows an ASCII character. */
        bool may_continue = i > 0 && !isascii((unsigned char)text.data[i - 1]);
        if (is_utf8_continuation(text.data[i]) && !may_continue)
            invalid_bytes++;
    }
    return invalid_bytes * BYTES_PER_INVALID_BYTE > text.length;
}

/* ---- Single tokens */

/* These classes are even, which leaves the next number free for a closing tag. */
static uint32_t hashed_class(uint64_t hash) {
    return FIRST_HASHED_CLASS + 2 * (uint32_t)(hash % HASHED_CLASSES);
}

static struct token new_token(size_t start, size_t length, uint32_t class, uint32_t family) {
    return (struct token){.start = start,
                          .length = length,
                          .class = class,
                          .family = family,
                          .partner = NOWHERE,
                          .parent = NOWHERE};
}

static struct token sign_token(struct bytes text, size_t start) {
    unsigned char byte = (unsigned char)text.data[start];
    return new_token(start, 1, byte, byte);
}

static size_t word_length(struct bytes text, size_t start) {
    size_t length = 0;
    while (start + length < text.length && is_word_byte(text.data[start + length]))
        length++;
    return length;
}

struct tokenizer {
    struct bytes text;
    const struct lexicon *lexicon;
    bool has_tags;
    /* The offset of the quote that ends a string which is being cut up, and so starts none. */
    size_t closing_quote;
};

static struct token word_token(const struct tokenizer *tokenizer, size_t start) {
    struct bytes word = {tokenizer->text.data + start, word_length(tokenizer->text, start)};
    if (isdigit((unsigned char)word.data[0]))
        return new_token(start, word.length, NUMBER, OPERAND);
    uint64_t hash = word_hash(word);
    if (tokenizer->lexicon->has_only_keywords || kinds_contain(&tokenizer->lexicon->keywords, hash))
        return new_token(start, word.length, hashed_class(hash), hashed_class(hash));
    return new_token(start, word.length, WORD, OPERAND);
}

/* A tag is `<name ...>` or `</name>`. The result is 0 if none starts here. */
static size_t tag_length(struct bytes text, size_t start) {
    const char *at = text.data + start;
    const char *end = text.data + text.length;
    if (*at != '<')
        return 0;
    const char *name = at + 1;
    if (name < end && *name == '/')
        name++;
    const char *last = name;
    while (last < end && last - at < LONGEST_TAG && *last != '<' && *last != '>')
        last++;
    if (last >= end || *last != '>' || !isalpha((unsigned char)*name))
        return 0;
    return (size_t)(last + 1 - at);
}

static struct token tag_token(struct bytes text, size_t start, size_t length) {
    bool is_closing = text.data[start + 1] == '/';
    size_t name = is_closing ? start + strlen("</") : start + strlen("<");
    uint64_t hash = hash_with_bytes('<', text.data + name, word_length(text, name));
    /* Nothing can nest in a tag that closes itself, such as <br/>, so it counts as a literal. */
    if (text.data[start + length - strlen("/>")] == '/')
        return new_token(start, length, hashed_class('/'), OPERAND);
    if (is_closing)
        return new_token(start, length, hashed_class(hash) + 1, CLOSING_TAG);
    return new_token(start, length, hashed_class(hash), OPENING_TAG);
}

/* A string such as "not" is a keyword if the program insists on it, as one that reads JSON may. */
static struct token plain_string_token(const struct lexicon *lexicon, struct free_text string,
                                       size_t start) {
    size_t length = string.text.length;
    uint64_t hash = word_hash(string.text);
    if (!kinds_contain(&lexicon->keywords, hash))
        return new_token(start, length, STRING, OPERAND);
    struct bytes body = body_of(string);
    if (word_length(body, 0) < body.length || isdigit((unsigned char)body.data[0]))
        return new_token(start, length, FIXED_STRING, OPERAND);
    return new_token(start, length, hashed_class(hash), hashed_class(hash));
}

static struct token free_text_token(const struct lexicon *lexicon, struct free_text text,
                                    size_t start) {
    uint32_t family = text.marker->is_comment ? COMMENT : OPERAND;
    struct token token =
        new_token(start, text.text.length, hashed_class(marker_kind(text.marker)), family);
    if (is_plain_string(text))
        token = plain_string_token(lexicon, text, start);
    token.marker = text.marker;
    return token;
}

static struct token read_token(struct tokenizer *tokenizer, size_t start) {
    struct bytes text = tokenizer->text;
    if (is_word_byte(text.data[start]))
        return word_token(tokenizer, start);
    if (tokenizer->has_tags && tag_length(text, start) > 0)
        return tag_token(text, start, tag_length(text, start));
    if (start == tokenizer->closing_quote)
        return sign_token(text, start);

    struct free_text guess = guess_free_text(tokenizer->lexicon, text, start);
    if (guess.marker && is_free_text(tokenizer->lexicon, guess))
        return free_text_token(tokenizer->lexicon, guess, start);
    if (guess.marker && !guess.marker->is_comment)
        tokenizer->closing_quote = start + guess.text.length - 1;
    return sign_token(text, start);
}

/* ---- Whole texts */

static void add_end_marker(struct tokens *tokens, size_t end) {
    APPEND(*tokens, new_token(end, 0, 0, 0));
    tokens->count--;
}

struct tokens tokens_of_bytes(struct bytes text, size_t start, size_t end) {
    struct tokens tokens = {.text = text};
    for (size_t offset = start; offset < end; offset++) {
        struct token token = sign_token(text, offset);
        if (isdigit((int)token.class))
            token = new_token(offset, 1, '0', '0');
        APPEND(tokens, token);
    }
    add_end_marker(&tokens, end);
    return tokens;
}

/* A newline is not skipped: it is a token, since it ends a statement in many languages. */
static size_t skip_spaces(struct bytes text, size_t offset) {
    while (offset < text.length && strchr(" \t\r", text.data[offset]))
        offset++;
    return offset;
}

struct tokens tokens_of(struct bytes text, const struct lexicon *lexicon) {
    /* An empty part of a shape has NULL for its data, to which no offset may be added. */
    if (text.length == 0)
        text.data = "";
    if (is_binary(text))
        return tokens_of_bytes(text, 0, text.length);

    /* In a text with no closing tag, `a <b> c` is more likely two comparisons. */
    bool has_tags = memmem(text.data, text.length, "</", strlen("</")) != NULL;
    struct tokenizer tokenizer = {
        .text = text, .lexicon = lexicon, .has_tags = has_tags, .closing_quote = NOWHERE};
    struct tokens tokens = {.text = text};
    size_t start = 0;
    while (start < text.length) {
        struct token token = read_token(&tokenizer, start);
        APPEND(tokens, token);
        start = skip_spaces(text, start + token.length);
    }
    add_end_marker(&tokens, text.length);
    match_brackets(&tokens);
    return tokens;
}

struct tokens plain_tokens(struct bytes text) {
    return tokens_of(text, &(struct lexicon){0});
}

void tell_names_apart(struct tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++)
        if (is_name_or_literal(&tokens->items[i]) && tokens->items[i].class != NUMBER)
            tokens->items[i].class = hashed_class(word_hash(text_of_token(tokens, i)));
}
