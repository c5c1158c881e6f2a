/* Hashes tokens, elements and scopes. */
#include "program/explore/surroundings.h"

#include "base/hash.h"

enum {
    /* This many tokens after an opening bracket may say what sort of construct it starts. */
    MOST_LEADING_TOKENS = 2,
    SYNTAX_BITS = 64,
};

enum detail usual_detail(const struct source *source) {
    return source->tells_names_apart ? BY_CLASS : BY_FAMILY;
}

uint32_t token_kind(const struct tokens *tokens, size_t position, enum detail detail) {
    if (position >= tokens->count)
        return 0;
    const struct token *token = &tokens->items[position];
    return detail == BY_CLASS ? token->class : token->family;
}

uint64_t element_kind(const struct tokens *tokens, size_t position, enum detail detail) {
    uint64_t kind = token_kind(tokens, position, detail);
    if (!opens_brackets(tokens, position) || is_keyword(&tokens->items[position]))
        return kind;
    for (size_t i = position + 1; i <= position + MOST_LEADING_TOKENS; i++) {
        const struct token *token = &tokens->items[i];
        if (is_name_or_literal(token) || is_layout(token) || token->partner != NOWHERE)
            break;
        kind = hash_pair(kind, token->class);
        if (is_keyword(token))
            break;
    }
    return kind;
}

size_t token_before(const struct tokens *tokens, size_t position) {
    while (position > 0 && is_layout(&tokens->items[position - 1]))
        position--;
    return position > 0 ? position - 1 : NOWHERE;
}

size_t token_from(const struct tokens *tokens, size_t position) {
    while (position < tokens->count && is_layout(&tokens->items[position]))
        position++;
    return position < tokens->count ? position : NOWHERE;
}

uint64_t scope_of(const struct source *source, size_t position) {
    const struct tokens *tokens = &source->tokens;
    size_t bracket = tokens->items[position].parent;
    if (bracket == NOWHERE)
        return source->format;
    enum detail detail = usual_detail(source);
    uint64_t scope = hash_with(source->format, token_kind(tokens, bracket, detail));
    if (bracket == 0 || is_keyword(&tokens->items[bracket]))
        return scope;
    const struct token *before = &tokens->items[bracket - 1];
    if (is_name_or_literal(before) || is_keyword(before))
        scope = hash_with(scope, token_kind(tokens, bracket - 1, detail));
    return scope;
}

uint64_t syntax_bit_of(uint32_t class) {
    return UINT64_C(1) << (hash_with(0, class) % SYNTAX_BITS);
}

uint64_t syntax_bits_of(const struct tokens *tokens, size_t first, size_t end) {
    uint64_t bits = 0;
    for (size_t i = first; i < end; i++)
        if (!is_name_or_literal(&tokens->items[i]))
            bits |= syntax_bit_of(tokens->items[i].class);
    return bits;
}
