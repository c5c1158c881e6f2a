#include "program/explore/tokens.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum { FIRST_NAMED_CLASS = 512, LONGEST_TAG = 400, STRAY_BRACKETS = 3 };

bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

bool is_binary(struct bytes text) {
    size_t controls = 0, high = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        controls += byte < ' ' && !isspace(byte);
        /* In UTF-8, such a byte follows another that has its high bit set. */
        high += byte >> 6 == 2 && !(i && text.data[i - 1] & 0x80);
    }
    return controls || 16 * high > text.length;
}

/* Even for a keyword or an opening tag. A closing tag's is the next one. */
static uint32_t class_of_name(const char *name, size_t length) {
    uint64_t hash = hash_with_bytes(0, name, length);
    return FIRST_NAMED_CLASS + 2 * (uint32_t)(hash >> 40);
}

static size_t word_length(const char *at, const char *end) {
    size_t length = 0;
    while (at + length < end && is_word_byte(at[length]))
        length++;
    return length;
}

/* <name ...> or </name>; else 0. One that closes itself is taken as a string. */
static size_t tag_at(const char *at, const char *end, uint32_t *class) {
    const char *name = at + 1 + (at + 1 < end && at[1] == '/'), *close = name;
    while (close < end && close - at < LONGEST_TAG && *close != '<' && *close != '>')
        close++;
    if (*at != '<' || close >= end || *close != '>' || !isalpha((unsigned char)*name))
        return 0;
    *class = close[-1] == '/'
                 ? STRING
                 : hash_with(class_of_name(name, word_length(name, end)), '<') % (1U << 28) * 2 +
                       (1U << 30) + (name > at + 1);
    return (size_t)(close + 1 - at);
}

/* A quoted text on one line, with nothing in it that could nest; else 0. */
static size_t string_at(const char *at, const char *end) {
    for (const char *c = at + 1; *at == '"' && c < end && !strchr("\n([{}])$`", *c);
         c += 1 + (*c == '\\'))
        if (*c == '"')
            return (size_t)(c + 1 - at);
    return 0;
}

static struct token token_at(struct bytes text, size_t start, struct names keywords, bool has_tags,
                             bool *is_quoted) {
    const char *at = text.data + start, *end = text.data + text.length;
    struct token token = {start, word_length(at, end), isdigit((unsigned char)*at) ? NUMBER : WORD,
                          NOWHERE, NOWHERE};
    for (size_t i = 0; token.length && i < keywords.count; i++)
        if (strlen(keywords.items[i]) == token.length &&
            memcmp(keywords.items[i], at, token.length) == 0)
            token.class = class_of_name(at, token.length);
    if (token.length || (has_tags && (token.length = tag_at(at, end, &token.class))))
        return token;
    if (!*is_quoted && (token.length = string_at(at, end))) {
        token.class = STRING;
        return token;
    }
    *is_quoted = *at != '\n' && *is_quoted != (*at == '"');
    return (struct token){start, 1, (unsigned char)*at, NOWHERE, NOWHERE};
}

static bool is_tag(uint32_t class) {
    return class >= 1U << 30;
}

/* The class that closes this one, or 0. */
static uint32_t closer_of(uint32_t class) {
    return class == '('                      ? ')'
           : class == '['                    ? ']'
           : class == '{'                    ? '}'
           : is_tag(class) && class % 2 == 0 ? class + 1
                                             : 0;
}

/* A bracket with no partner, as in a string or a shell's `case`, is left as punctuation. */
static void match_brackets(struct tokens *tokens) {
    struct token *items = tokens->items;
    size_t open = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t opener = open;
        for (int skipped = 0; opener != NOWHERE && closer_of(items[opener].class) != items[i].class;
             skipped++)
            opener = skipped < STRAY_BRACKETS ? items[opener].parent : NOWHERE;
        if (opener != NOWHERE) {
            items[opener].partner = i;
            items[i].partner = opener;
            open = items[opener].parent;
        } else if (closer_of(items[i].class)) {
            items[i].parent = open;
            open = i;
        }
    }
    open = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        open = items[i].partner < i ? items[items[i].partner].parent : open;
        items[i].parent = open;
        open = items[i].partner != NOWHERE && items[i].partner > i ? i : open;
    }
}

static void mark_end(struct tokens *tokens) {
    APPEND(*tokens, (struct token){tokens->text.length, 0, 0, NOWHERE, NOWHERE});
    tokens->count--;
}

struct tokens bytes_of(struct bytes text) {
    struct tokens tokens = {.text = text};
    for (size_t start = 0; start < text.length; start++)
        APPEND(tokens, (struct token){start, 1, (unsigned char)text.data[start], NOWHERE, NOWHERE});
    mark_end(&tokens);
    return tokens;
}

struct tokens tokens_of(struct bytes text, struct names keywords) {
    if (is_binary(text))
        return bytes_of(text);
    struct tokens tokens = {.text = text};
    bool has_tags = memmem(text.data, text.length, "</", 2), is_quoted = false;
    for (size_t start = 0; start < text.length;) {
        APPEND(tokens, token_at(text, start, keywords, has_tags, &is_quoted));
        for (start += tokens.items[tokens.count - 1].length;
             start < text.length && strchr(" \t\r", text.data[start]);)
            start++;
    }
    mark_end(&tokens);
    match_brackets(&tokens);
    return tokens;
}

size_t element_after(const struct tokens *tokens, size_t position) {
    if (position >= tokens->count || tokens->items[position].partner < position)
        return NOWHERE;
    return 1 + (tokens->items[position].partner == NOWHERE ? position
                                                           : tokens->items[position].partner);
}

size_t element_before(const struct tokens *tokens, size_t position) {
    if (!position || position == NOWHERE)
        return NOWHERE;
    size_t partner = tokens->items[position - 1].partner;
    return partner == NOWHERE ? position - 1 : partner < position ? partner : NOWHERE;
}

struct bytes text_between(const struct tokens *tokens, size_t first, size_t end) {
    size_t start = tokens->items[first].start;
    return (struct bytes){tokens->text.data + start, tokens->items[end].start - start};
}
