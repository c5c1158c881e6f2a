/* A tokenizer that guesses at what most languages share: words, strings, brackets and tags. A wrong
 * guess only wastes runs or misses a shape, because the program judges every input that is made. */
#include "program/explore/tokens.h"

#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum {
    /* The classes of keywords and of tags are hashes of their names, each in a range of its own.
     * An opening tag's class is even, and its closing tag's class is the next number. */
    FIRST_KEYWORD_CLASS = 512,
    KEYWORD_HASH_BITS = 24,
    FIRST_TAG_CLASS = 1 << 30,
    TAG_NAME_HASHES = 1 << 28,

    /* A `<` that is not closed within this many bytes is more likely a less-than sign. */
    LONGEST_TAG = 400,
    /* A closing bracket may skip this many opening brackets that were never closed. */
    MOST_STRAY_BRACKETS = 3,
    /* A text may have one byte in this many that is not UTF-8, as one in Latin-1 does. */
    BYTES_PER_INVALID_BYTE = 16,
};

/* ---- Bytes */

static bool is_beyond_ascii(char byte) {
    return (byte & 0x80) != 0;
}

static bool is_utf8_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || is_beyond_ascii(byte);
}

bool is_binary(struct bytes text) {
    size_t invalid_bytes = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte < ' ' && !isspace(byte))
            return true;
        /* In UTF-8, a continuation byte never follows an ASCII character. */
        bool may_continue = i > 0 && is_beyond_ascii(text.data[i - 1]);
        if (is_utf8_continuation(text.data[i]) && !may_continue)
            invalid_bytes++;
    }
    return invalid_bytes * BYTES_PER_INVALID_BYTE > text.length;
}

/* ---- Single tokens. Each `_length` function returns 0 if no such token starts at `at`. */

static size_t word_length(const char *at, const char *end) {
    size_t length = 0;
    while (at + length < end && is_word_byte(at[length]))
        length++;
    return length;
}

static uint32_t class_of_keyword(const char *name, size_t length) {
    uint64_t hash = hash_with_bytes(0, name, length);
    uint32_t top_bits = (uint32_t)(hash >> (64 - KEYWORD_HASH_BITS));
    return FIRST_KEYWORD_CLASS + 2 * top_bits;
}

static uint32_t class_of_word(const char *word, size_t length, struct names keywords) {
    for (size_t i = 0; i < keywords.count; i++) {
        const char *keyword = keywords.items[i];
        if (strlen(keyword) == length && memcmp(keyword, word, length) == 0)
            return class_of_keyword(word, length);
    }
    return isdigit((unsigned char)word[0]) ? NUMBER : WORD;
}

/* A tag is `<name ...>` or `</name>`. */
static size_t tag_length(const char *at, const char *end) {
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

static uint32_t class_of_tag(const char *tag, size_t length) {
    /* Nothing can nest in a tag that closes itself, such as <br/>, so it counts as a literal. */
    if (tag[length - 2] == '/')
        return STRING;
    bool is_closing = tag[1] == '/';
    const char *name = is_closing ? tag + 2 : tag + 1;
    uint64_t hash = hash_with(class_of_keyword(name, word_length(name, tag + length)), '<');
    uint32_t opening_class = FIRST_TAG_CLASS + 2 * (uint32_t)(hash % TAG_NAME_HASHES);
    return is_closing ? opening_class + 1 : opening_class;
}

/* A text in double quotes is one token only if it is on one line and holds nothing that could nest.
 * A shell's "$(date)" is therefore cut into tokens like any other code. */
static size_t string_length(const char *at, const char *end) {
    if (*at != '"')
        return 0;
    const char *next = at + 1;
    while (next < end && !strchr("\n([{}])$`", *next)) {
        if (*next == '"')
            return (size_t)(next + 1 - at);
        bool is_escape = *next == '\\';
        next += is_escape ? 2 : 1;
    }
    return 0;
}

static struct token new_token(size_t start, size_t length, uint32_t class) {
    return (struct token){
        .start = start, .length = length, .class = class, .partner = NOWHERE, .parent = NOWHERE};
}

struct tokenizer {
    struct bytes text;
    struct names keywords;
    bool has_tags;
    /* The tokenizer is inside a string that it is cutting up, so the next quote starts no string.
     */
    bool is_in_quotes;
};

static struct token read_token(struct tokenizer *tokenizer, size_t start) {
    const char *at = tokenizer->text.data + start;
    const char *end = tokenizer->text.data + tokenizer->text.length;

    size_t length = word_length(at, end);
    if (length > 0)
        return new_token(start, length, class_of_word(at, length, tokenizer->keywords));

    length = tokenizer->has_tags ? tag_length(at, end) : 0;
    if (length > 0)
        return new_token(start, length, class_of_tag(at, length));

    length = tokenizer->is_in_quotes ? 0 : string_length(at, end);
    if (length > 0)
        return new_token(start, length, STRING);

    if (*at == '\n')
        tokenizer->is_in_quotes = false;
    else if (*at == '"')
        tokenizer->is_in_quotes = !tokenizer->is_in_quotes;
    return new_token(start, 1, (unsigned char)*at);
}

/* ---- Brackets */

/* Returns the class that closes this one, or 0 if this one opens nothing. */
static uint32_t closing_class_of(uint32_t class) {
    if (class == '(')
        return ')';
    if (class == '[')
        return ']';
    if (class == '{')
        return '}';
    bool is_opening_tag = class >= FIRST_TAG_CLASS && class % 2 == 0;
    return is_opening_tag ? class + 1 : 0;
}

/* Returns the open bracket that a token of this class closes, or NOWHERE. */
static size_t find_opener(const struct tokens *tokens, size_t innermost, uint32_t class) {
    size_t opener = innermost;
    for (int skipped = 0; skipped <= MOST_STRAY_BRACKETS && opener != NOWHERE; skipped++) {
        if (closing_class_of(tokens->items[opener].class) == class)
            return opener;
        opener = tokens->items[opener].parent;
    }
    return NOWHERE;
}

/* A bracket with no partner, as in a string or a shell's `case`, is left as punctuation. The
 * `parent` links serve here as the stack of brackets that are still open. */
static void set_partners(struct tokens *tokens) {
    struct token *items = tokens->items;
    size_t innermost = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t opener = find_opener(tokens, innermost, items[i].class);
        if (opener != NOWHERE) {
            items[opener].partner = i;
            items[i].partner = opener;
            innermost = items[opener].parent;
        } else if (closing_class_of(items[i].class) != 0) {
            items[i].parent = innermost;
            innermost = i;
        }
    }
}

static bool closes_brackets(const struct tokens *tokens, size_t position) {
    return tokens->items[position].partner < position;
}

/* This takes a second pass, because only a bracket that has found its partner can be a parent. */
static void set_parents(struct tokens *tokens) {
    struct token *items = tokens->items;
    size_t innermost = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        if (closes_brackets(tokens, i))
            innermost = items[items[i].partner].parent;
        items[i].parent = innermost;
        if (opens_brackets(tokens, i))
            innermost = i;
    }
}

/* ---- Whole texts */

static void add_end_marker(struct tokens *tokens) {
    struct token marker = {.start = tokens->text.length, .partner = NOWHERE, .parent = NOWHERE};
    APPEND(*tokens, marker);
    tokens->count--;
}

struct tokens bytes_of(struct bytes text) {
    struct tokens tokens = {.text = text};
    for (size_t start = 0; start < text.length; start++)
        APPEND(tokens, new_token(start, 1, (unsigned char)text.data[start]));
    add_end_marker(&tokens);
    return tokens;
}

/* A newline is not skipped: it is a token, since it ends a statement in many languages. */
static size_t skip_spaces(struct bytes text, size_t offset) {
    while (offset < text.length && strchr(" \t\r", text.data[offset]))
        offset++;
    return offset;
}

struct tokens tokens_of(struct bytes text, struct names keywords) {
    if (is_binary(text))
        return bytes_of(text);

    /* In a text with no closing tag, `a <b> c` is more likely two comparisons. */
    bool has_tags = memmem(text.data, text.length, "</", strlen("</")) != NULL;
    struct tokenizer tokenizer = {.text = text, .keywords = keywords, .has_tags = has_tags};
    struct tokens tokens = {.text = text};
    size_t start = 0;
    while (start < text.length) {
        struct token token = read_token(&tokenizer, start);
        APPEND(tokens, token);
        start = skip_spaces(text, start + token.length);
    }
    add_end_marker(&tokens);
    set_partners(&tokens);
    set_parents(&tokens);
    return tokens;
}

size_t element_after(const struct tokens *tokens, size_t position) {
    if (position >= tokens->count || closes_brackets(tokens, position))
        return NOWHERE;
    if (opens_brackets(tokens, position))
        return tokens->items[position].partner + 1;
    return position + 1;
}

size_t element_before(const struct tokens *tokens, size_t position) {
    if (position == 0 || position == NOWHERE)
        return NOWHERE;
    size_t last = position - 1;
    if (opens_brackets(tokens, last))
        return NOWHERE;
    if (closes_brackets(tokens, last))
        return tokens->items[last].partner;
    return last;
}

struct bytes text_between(const struct tokens *tokens, size_t first, size_t end) {
    size_t start = tokens->items[first].start;
    size_t length = tokens->items[end].start - start;
    return (struct bytes){tokens->text.data + start, length};
}
