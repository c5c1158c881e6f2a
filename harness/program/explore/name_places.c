/* Knows a place by the tokens on each side of it, and counts the names in each. */
#include "program/explore/name_places.h"

#include "program/explore/surroundings.h"

enum { NAMES_TO_BE_SURE = 8, NO_PLACE = 0 };

void name_places_free(struct name_places *places) {
    kinds_free(&places->words);
    kinds_free(&places->names);
    kinds_free(&places->with_keywords);
}

static bool ends_an_operand(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    return position == tokens->count || token->class == ',' || token->class == ';' ||
           is_layout(token) || is_keyword(token) || closes_brackets(tokens, position);
}

/* In `type = group` and `title = group`, the keyword before the sign tells the places apart. */
static uint64_t place_of(const struct tokens *tokens, size_t position) {
    if (tokens->items[position].class != WORD || position == 0 ||
        !ends_an_operand(tokens, position + 1))
        return NO_PLACE;
    const struct token *before = &tokens->items[position - 1];
    uint64_t place = hash_pair(before->family, token_kind(tokens, position + 1, BY_FAMILY));
    if (position > 1 && !is_keyword(before) && is_keyword(&tokens->items[position - 2]))
        place = hash_with(place, tokens->items[position - 2].family);
    return place;
}

void note_name_places(struct name_places *places, const struct tokens *tokens,
                      const struct lexicon *lexicon) {
    for (size_t i = 0; i < tokens->count; i++) {
        uint64_t place = place_of(tokens, i);
        if (place == NO_PLACE)
            continue;
        uint64_t word = word_hash(text_of_token(tokens, i));
        if (kinds_contain(&lexicon->keywords, word))
            kinds_add(&places->with_keywords, place);
        else if (kinds_add(&places->words, hash_pair(place, word)))
            kinds_add(&places->names, place);
    }
}

bool takes_any_name(const struct name_places *places, const struct tokens *tokens,
                    size_t position) {
    uint64_t place = place_of(tokens, position);
    return kinds_number(&places->names, place) >= NAMES_TO_BE_SURE &&
           !kinds_contain(&places->with_keywords, place);
}
