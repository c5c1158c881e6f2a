/* Shortens a shape by trying simpler ones, and adopting each that makes the same recursion. */
#include "program/explore/shorten.h"

#include "base/memory.h"
#include "program/explore/changing/shorten_changing.h"
#include "program/explore/encoding.h"
#include "program/explore/join.h"
#include "program/explore/simpler_shapes.h"
#include "program/explore/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Removing text and replacing words get this many attempts each, for one shape. */
    MOST_ATTEMPTS = 300,
    /* Some attempts keep only this many tokens of the prefix and suffix together, or fewer. */
    MOST_NEAREST_TOKENS = 4,
    /* Every length of removal up to this many tokens is tried. Longer ones go by halves. */
    SHORT_REMOVAL_TOKENS = 4,
    LETTERS = 26,
};

/* The parts that are repeated come first, in case the attempts do not last for all. */
static const enum shape_part parts_in_order[] = {OPEN, CLOSE, MIDDLE, SUFFIX, PREFIX};

struct shortening {
    struct oracle *oracle;
    struct recursion *recursion;
    int attempts_left;
    int names_replaced;
};

static struct literal_nest present_nest(const struct shortening *shortening) {
    return shortening->recursion->candidate.nest;
}

/* Gives the recursion this shape if nothing else changes with it. Returns whether it did. */
static bool try_to_adopt(struct shortening *shortening, struct literal_nest nest) {
    if (shortening->attempts_left == 0)
        return false;
    shortening->attempts_left--;
    struct candidate simpler = shortening->recursion->candidate;
    simpler.nest = nest;
    simpler.input.shape = encoded_shape(simpler.encoding, nest);
    return adopt_if_alike(shortening->oracle, shortening->recursion, simpler);
}

/* ---- Cutting the prefix and the suffix together */

/* Tries each way to keep `total` tokens, from the end of the prefix and the start of the suffix. */
static bool try_keeping(struct shortening *shortening, const struct tokens *prefix,
                        const struct tokens *suffix, size_t total) {
    for (size_t of_prefix = 0; of_prefix <= total; of_prefix++) {
        size_t of_suffix = total - of_prefix;
        if (of_prefix > prefix->count || of_suffix > suffix->count)
            continue;
        struct literal_nest nest = present_nest(shortening);
        nest.parts[PREFIX] = text_between(prefix, prefix->count - of_prefix, prefix->count);
        nest.parts[SUFFIX] = text_between(suffix, 0, of_suffix);
        if (try_to_adopt(shortening, nest))
            return true;
    }
    return false;
}

/* Most recursions need only the few tokens that are nearest to the open and the close. */
static void keep_nearest_tokens(struct shortening *shortening) {
    struct tokens prefix = plain_tokens(present_nest(shortening).parts[PREFIX]);
    struct tokens suffix = plain_tokens(present_nest(shortening).parts[SUFFIX]);
    size_t all = prefix.count + suffix.count;
    for (size_t total = 0; total <= MOST_NEAREST_TOKENS && total < all; total++)
        if (try_keeping(shortening, &prefix, &suffix, total))
            break;
    free(prefix.items);
    free(suffix.items);
}

static bool is_lone_bracket(const struct token *token, const char *brackets) {
    return token->partner == NOWHERE && token->class < WORD && token->class != 0 &&
           strchr(brackets, (int)token->class);
}

/* The innermost pair of brackets around the repetition divides the prefix and the suffix into what
 * is outside it, the brackets themselves, and what is inside. These are the choices of what to
 * keep.
 */
static const struct kept_parts {
    bool outside, brackets, inside;
} choices_around_brackets[] = {
    {.brackets = true},
    {.outside = true},
    {.brackets = true, .inside = true},
    {.outside = true, .brackets = true},
};

struct enclosure {
    struct tokens prefix, suffix;
    size_t opener, closer; /* their positions in the prefix and in the suffix */
};

static struct bytes range_if(bool is_kept, const struct tokens *tokens, size_t first, size_t end) {
    return text_between(tokens, first, is_kept ? end : first);
}

static bool try_keeping_parts(struct shortening *shortening, const struct enclosure *enclosure,
                              struct kept_parts kept) {
    const struct tokens *prefix = &enclosure->prefix;
    const struct tokens *suffix = &enclosure->suffix;
    size_t opener = enclosure->opener;
    size_t closer = enclosure->closer;
    struct literal_nest nest = present_nest(shortening);
    nest.parts[PREFIX] = range_if(kept.outside, prefix, 0, opener);
    nest.parts[PREFIX] =
        permanent_joined(nest.parts[PREFIX], range_if(kept.brackets, prefix, opener, opener + 1));
    nest.parts[PREFIX] = permanent_joined(nest.parts[PREFIX],
                                          range_if(kept.inside, prefix, opener + 1, prefix->count));
    nest.parts[SUFFIX] = range_if(kept.inside, suffix, 0, closer);
    nest.parts[SUFFIX] =
        permanent_joined(nest.parts[SUFFIX], range_if(kept.brackets, suffix, closer, closer + 1));
    nest.parts[SUFFIX] = permanent_joined(
        nest.parts[SUFFIX], range_if(kept.outside, suffix, closer + 1, suffix->count));
    bool is_shorter = nest.parts[PREFIX].length + nest.parts[SUFFIX].length <
                      prefix->text.length + suffix->text.length;
    return is_shorter && try_to_adopt(shortening, nest);
}

/* Returns whether it removed anything. */
static bool cut_around_brackets(struct shortening *shortening) {
    struct enclosure enclosure = {.prefix = plain_tokens(present_nest(shortening).parts[PREFIX]),
                                  .suffix = plain_tokens(present_nest(shortening).parts[SUFFIX]),
                                  .opener = NOWHERE,
                                  .closer = NOWHERE};
    for (size_t i = 0; i < enclosure.prefix.count; i++)
        if (is_lone_bracket(&enclosure.prefix.items[i], "([{"))
            enclosure.opener = i;
    for (size_t left = enclosure.suffix.count; left > 0; left--)
        if (is_lone_bracket(&enclosure.suffix.items[left - 1], ")]}"))
            enclosure.closer = left - 1;

    bool is_enclosed = enclosure.opener != NOWHERE && enclosure.closer != NOWHERE;
    bool has_removed = false;
    for (size_t i = 0; is_enclosed && !has_removed && i < COUNT_OF(choices_around_brackets); i++)
        has_removed = try_keeping_parts(shortening, &enclosure, choices_around_brackets[i]);
    free(enclosure.prefix.items);
    free(enclosure.suffix.items);
    return has_removed;
}

/* ---- Cutting one part */

/* Returns the end of the fewest whole elements that cover `length` tokens, or NOWHERE. */
static size_t end_of_elements(const struct tokens *tokens, size_t first, size_t length) {
    size_t end = first;
    while (end != NOWHERE && end < first + length)
        end = element_after(tokens, end);
    return end;
}

/* A program that accepts anything would let a closing bracket or a keyword go. Its checks would
 * then be run on junk, which never gets past the parser. An overflow is proof enough as it is. */
static bool must_stay_whole(const struct shortening *shortening, enum shape_part part) {
    return shortening->oracle->accepts_anything && shortening->recursion->depth != UNLIMITED &&
           part != PREFIX && part != SUFFIX;
}

/* Goes through a part once, and tries to remove about `length` tokens at each position. `tokens`
 * are those of the part, and are kept up to date. */
static void remove_ranges(struct shortening *shortening, enum shape_part part,
                          struct tokens *tokens, size_t length) {
    size_t first = 0;
    while (first + length <= tokens->count && shortening->attempts_left > 0) {
        size_t end = end_of_elements(tokens, first, length);
        bool empties_the_open = part == OPEN && first == 0 && end == tokens->count;
        if (end == NOWHERE || empties_the_open) {
            first++;
            continue;
        }
        struct literal_nest nest = present_nest(shortening);
        nest.parts[part] = permanent_joined(text_between(tokens, 0, first),
                                            text_between(tokens, end, tokens->count));
        if (try_to_adopt(shortening, nest)) {
            free(tokens->items);
            *tokens = plain_tokens(nest.parts[part]);
        } else if (length > SHORT_REMOVAL_TOKENS) {
            first = end;
        } else {
            first++;
        }
    }
}

/* Tries to remove long ranges from a part first, and then ever shorter ones. */
static void shorten_part(struct shortening *shortening, enum shape_part part) {
    struct tokens tokens = plain_tokens(present_nest(shortening).parts[part]);
    size_t length = tokens.count;
    while (length > 0) {
        remove_ranges(shortening, part, &tokens, length);
        length = length > SHORT_REMOVAL_TOKENS ? length / 2 : length - 1;
    }
    free(tokens.items);
}

/* ---- Replacing names, numbers and strings */

/* Returns a permanent copy of a text, in which each token that is `word` has been replaced. */
static struct bytes with_word_replaced(struct bytes text, struct bytes word, const char *plain) {
    struct tokens tokens = plain_tokens(text);
    struct bytes result;
    FILE *stream = open_memstream(&result.data, &result.length);
    for (size_t i = 0; i < tokens.count; i++) {
        struct bytes token = text_between(&tokens, i, i + 1);
        bool is_word = tokens.items[i].length == word.length &&
                       memcmp(token.data, word.data, word.length) == 0;
        size_t replaced_bytes = is_word ? word.length : 0;
        if (is_word)
            fputs(plain, stream);
        fwrite(token.data + replaced_bytes, 1, token.length - replaced_bytes, stream);
    }
    fclose(stream);
    free(tokens.items);
    return (struct bytes){moved_to_permanent(result.data, result.length), result.length};
}

/* Each name gets a letter of its own, since a program may refuse a name that is defined twice. */
static const char *plain_word_for(const struct shortening *shortening, const struct token *token) {
    int letter = 'a' + shortening->names_replaced % LETTERS;
    if (token->class == NUMBER)
        return "1";
    if (token->class == STRING)
        return permanent_text("\"%c\"", letter);
    return permanent_text("%c", letter);
}

/* A name is replaced in all the parts at once, since one may define what another uses. */
static bool try_replacing(struct shortening *shortening, const struct tokens *tokens,
                          size_t position) {
    const struct token *token = &tokens->items[position];
    if (!is_name_or_literal(token))
        return false;
    const char *plain = plain_word_for(shortening, token);
    if (token->length <= strlen(plain))
        return false;
    struct bytes word = text_of_token(tokens, position);
    struct literal_nest nest = present_nest(shortening);
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        nest.parts[part] = with_word_replaced(nest.parts[part], word, plain);
    return try_to_adopt(shortening, nest);
}

static void replace_words(struct shortening *shortening, enum shape_part part) {
    struct tokens tokens = plain_tokens(present_nest(shortening).parts[part]);
    for (size_t i = 0; i < tokens.count && shortening->attempts_left > 0; i++) {
        bool may_be_a_keyword = tokens.items[i].class == WORD && part != MIDDLE;
        if (may_be_a_keyword && must_stay_whole(shortening, part))
            continue;
        if (!try_replacing(shortening, &tokens, i))
            continue;
        shortening->names_replaced++;
        free(tokens.items);
        tokens = plain_tokens(present_nest(shortening).parts[part]);
    }
    free(tokens.items);
}

/* ---- Whole shapes */

static void shorten(struct shortening *shortening) {
    shortening->attempts_left = MOST_ATTEMPTS;
    keep_nearest_tokens(shortening);
    bool has_removed = true;
    while (has_removed)
        has_removed = cut_around_brackets(shortening);
    for (size_t i = 0; i < COUNT_OF(parts_in_order); i++)
        if (!must_stay_whole(shortening, parts_in_order[i]))
            shorten_part(shortening, parts_in_order[i]);

    shortening->attempts_left = MOST_ATTEMPTS;
    /* An overflow with no cycle cannot be told from another, so its open keeps its letters. */
    const struct recursion *recursion = shortening->recursion;
    bool keeps_open = recursion->depth == UNLIMITED && recursion->cycle.count == 0;
    for (size_t i = 0; i < COUNT_OF(parts_in_order); i++)
        if (parts_in_order[i] != OPEN || !keeps_open)
            replace_words(shortening, parts_in_order[i]);
}

/* A run at a large n may take seconds. So the shape is shortened at a smaller n, and only the
 * result is run at the large one. If that has lost the recursion, every attempt has to be. */
static void shorten_quickly(struct oracle *oracle, struct recursion *recursion) {
    struct recursion smaller = at_a_smaller_n(oracle, *recursion);
    if (smaller.peak_n != recursion->peak_n) {
        shorten(&(struct shortening){.oracle = oracle, .recursion = &smaller});
        if (adopt_if_alike(oracle, recursion, smaller.candidate))
            return;
    }
    shorten(&(struct shortening){.oracle = oracle, .recursion = recursion});
}

struct shortenings {
    struct oracle *oracle;
    struct recursions recursions;
};

static void shorten_one(void *context, size_t position) {
    const struct shortenings *all = context;
    struct recursion *recursion = &all->recursions.items[position];
    if (recursion->was_shortened)
        return;
    if (recursion->candidate.encoding)
        shorten_quickly(all->oracle, recursion);
    else
        shorten_changing_shape(all->oracle, recursion);
    recursion->was_shortened = true;
}

void shorten_shapes(struct oracle *oracle, struct recursions recursions) {
    struct shortenings all = {.oracle = oracle, .recursions = recursions};
    oracle->for_each(oracle, shorten_one, &all, recursions.count);
}
