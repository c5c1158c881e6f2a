/* Goes through the sources of one format at a time: first for free text, and then for keywords. */
#include "program/explore/learn_lexicon.h"

#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/changes.h"
#include "program/explore/name_places.h"
#include "program/explore/shrink_sample.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Renaming both `if` and `fi` may leave a valid list of plain words, which would hide both. So
     * the first words are renamed one at a time, or nearly so. */
    WORDS_TRIED_ALONE = 200,
    MOST_FIRST_GROUPS = 64,
    /* The rest are nearly all names, and go in groups of this size. */
    WORDS_PER_GROUP = 8,
    /* A word that ends in this many digits is likely to be a numbered name, unlike `int32`. */
    LEAST_NUMBERING_DIGITS = 3,
    /* If this many different words start with one letter, the language may require that letter. */
    WORDS_OF_A_COMMON_INITIAL = 32,
};

/* A word is renamed by putting this before it. No language is likely to have such a keyword. */
static const char RENAMING_PREFIX[] = "zq";
/* A numbered name gets this before its number instead. */
static const char RENUMBERING_PREFIX[] = "97";
/* This ends free text that is being tested. Few languages allow it anywhere else. */
static const char JUNK[] = " )( ";

struct learning {
    struct oracle *oracle;
    struct lexicon lexicon;
    struct kinds tried_uses; /* of words and strings, each with the class of the token before it */
    size_t words_tried;
    struct name_places places;
    struct kinds words, initials; /* every word, and how many of them start with each letter */
};

/* ---- Free text */

/* The token must be a string or a comment. */
static struct free_text free_text_at(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    return free_text_between(tokens->text, token->marker, token->start,
                             token->start + token->length);
}

static uint64_t key_of_free_text(const struct tokens *tokens, size_t position) {
    if (!tokens->items[position].marker)
        return 0;
    struct free_text text = free_text_at(tokens, position);
    return is_plain_string(text) ? 0 : text.kind;
}

/* Doubles what opens, and drops what closes. Backquotes pair up, so the first one is dropped. */
static void write_damaged(const struct tokens *tokens, size_t position, FILE *stream) {
    struct free_text text = free_text_at(tokens, position);
    struct bytes body = body_of(text);
    const char *backquote = memchr(body.data, '`', body.length);
    fputs(text.marker->start, stream);
    for (const char *byte = body.data; byte < body.data + body.length; byte++) {
        if (strchr("([{", *byte))
            fputc(*byte, stream);
        if (!strchr(")]}>", *byte) && byte != backquote)
            fputc(*byte, stream);
    }
    fputs(JUNK, stream);
    fputs(text.marker->end, stream);
}

/* Returns the guesses that the program has not judged, and sets `*marker` to the first one's. A
 * marker that has never been confirmed may be no marker at all, so its guess comes alone. */
static struct keys unjudged_guesses(const struct lexicon *lexicon, const struct tokens *tokens,
                                    const struct marker **marker) {
    struct keys keys = {0};
    struct kinds listed = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        uint64_t key = key_of_free_text(tokens, i);
        if (key == 0 || kinds_contain(&lexicon->confirmed, key) || !kinds_add(&listed, key))
            continue;
        bool is_new_marker =
            !kinds_contain(&lexicon->confirmed, marker_kind(tokens->items[i].marker));
        if (is_new_marker && keys.count > 0)
            break;
        if (keys.count == 0)
            *marker = tokens->items[i].marker;
        APPEND(keys, key);
        if (is_new_marker)
            break;
    }
    kinds_free(&listed);
    return keys;
}

/* Returns whether there was anything to judge. A guess that is refuted may have hidden others. */
static bool judge_guesses(struct learning *learning, struct source *source) {
    struct lexicon *lexicon = &learning->lexicon;
    cut_into_tokens(source, lexicon);
    const struct marker *marker = NULL;
    struct keys keys = unjudged_guesses(lexicon, &source->tokens, &marker);
    if (keys.count == 0)
        return false;
    struct change damage = {source, key_of_free_text, write_damaged};
    struct keys spoilers = keys_that_spoil(learning->oracle, damage, keys, 1);
    for (size_t i = 0; i < spoilers.count; i++)
        kinds_add(&lexicon->refuted, spoilers.items[i]);
    for (size_t i = 0; i < keys.count; i++)
        if (!kinds_contain(&lexicon->refuted, keys.items[i]))
            kinds_add(&lexicon->confirmed, keys.items[i]);
    bool is_first_refuted = kinds_contain(&lexicon->refuted, keys.items[0]);
    kinds_add(is_first_refuted ? &lexicon->refuted : &lexicon->confirmed, marker_kind(marker));
    free(spoilers.items);
    free(keys.items);
    return true;
}

static void learn_free_text(struct learning *learning, struct source *source) {
    bool has_judged = true;
    while (has_judged && has_runs_left(learning->oracle))
        has_judged = judge_guesses(learning, source);
}

/* ---- Keywords */

static uint64_t key_of_word(const struct tokens *tokens, size_t position) {
    uint32_t class = tokens->items[position].class;
    return class == WORD || class == STRING ? word_hash(text_of_token(tokens, position)) : 0;
}

static size_t digits_at_end(struct bytes word) {
    size_t digits = 0;
    while (digits < word.length && isdigit((unsigned char)word.data[word.length - 1 - digits]))
        digits++;
    return digits;
}

/* A language may require the letter of a numbered name such as `r1024`, so only its number changes.
 * Otherwise every such name would be taken for a keyword, and tried as a construct of its own. */
static void write_renamed(const struct tokens *tokens, size_t position, FILE *stream) {
    struct bytes word = text_of_token(tokens, position);
    size_t digits = digits_at_end(word);
    if (digits >= LEAST_NUMBERING_DIGITS) {
        fwrite(word.data, 1, word.length - digits, stream);
        fputs(RENUMBERING_PREFIX, stream);
        fwrite(word.data + word.length - digits, 1, digits, stream);
        return;
    }
    size_t quote_bytes = tokens->items[position].class == STRING ? 1 : 0;
    fwrite(word.data, 1, quote_bytes, stream);
    fputs(RENAMING_PREFIX, stream);
    fwrite(word.data + quote_bytes, 1, word.length - quote_bytes, stream);
}

static void write_with_initial_kept(const struct tokens *tokens, size_t position, FILE *stream) {
    struct bytes word = text_of_token(tokens, position);
    fputc(word.data[0], stream);
    fputs(RENAMING_PREFIX, stream);
    fwrite(word.data + 1, 1, word.length - 1, stream);
}

static void count_initials(struct learning *learning, struct source *source) {
    const struct tokens *tokens = &source->tokens;
    for (size_t i = 0; i < tokens->count; i++) {
        char initial = tokens->text.data[tokens->items[i].start];
        if (tokens->items[i].class == WORD && isalpha((unsigned char)initial) &&
            kinds_add(&learning->words, key_of_word(tokens, i)))
            kinds_add(&learning->initials, (unsigned char)initial);
    }
}

static bool has_common_initial(const struct learning *learning, const struct tokens *tokens,
                               uint64_t key) {
    for (size_t i = 0; i < tokens->count; i++) {
        if (key_of_word(tokens, i) != key)
            continue;
        unsigned char initial = (unsigned char)text_of_token(tokens, i).data[0];
        return kinds_number(&learning->initials, initial) >= WORDS_OF_A_COMMON_INITIAL;
    }
    return false;
}

static uint64_t use_of_word(const struct tokens *tokens, size_t position) {
    uint32_t before = position > 0 ? tokens->items[position - 1].family : '\n';
    return hash_with(key_of_word(tokens, position), before);
}

/* One such word has all of its sample's words tried, since keywords often come together. */
static bool has_doubtful_word(const struct learning *learning, const struct tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->items[i].class == WORD && !takes_any_name(&learning->places, tokens, i) &&
            !kinds_contain(&learning->tried_uses, use_of_word(tokens, i)))
            return true;
    return false;
}

/* A word may be a plain name in one place and a keyword in another, as in `echo if`. So this adds
 * each word of the class that follows a token which it has not followed before. */
static void add_new_uses(struct learning *learning, const struct tokens *tokens, uint32_t class,
                         struct keys *keys) {
    struct kinds listed = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].class != class)
            continue;
        uint64_t key = key_of_word(tokens, i);
        if (kinds_add(&learning->tried_uses, use_of_word(tokens, i)) && kinds_add(&listed, key))
            APPEND(*keys, key);
    }
    kinds_free(&listed);
}

/* Adds the keywords among the keys to the lexicon, and empties the list. A word with a common first
 * letter is a keyword only if it cannot be renamed after that letter either. */
static void try_renaming(struct learning *learning, const struct source *source, struct keys *keys,
                         size_t groups) {
    struct change renaming = {source, key_of_word, write_renamed};
    struct keys spoilers = keys_that_spoil(learning->oracle, renaming, *keys, groups);
    keys->count = 0;
    for (size_t i = 0; i < spoilers.count; i++) {
        if (has_common_initial(learning, &source->tokens, spoilers.items[i]))
            APPEND(*keys, spoilers.items[i]);
        else
            kinds_add(&learning->lexicon.keywords, spoilers.items[i]);
    }
    free(spoilers.items);

    renaming.write_changed = write_with_initial_kept;
    struct keys keywords = keys_that_spoil(learning->oracle, renaming, *keys, groups);
    for (size_t i = 0; i < keywords.count; i++)
        kinds_add(&learning->lexicon.keywords, keywords.items[i]);
    free(keywords.items);
    keys->count = 0;
}

/* Strings are seldom keywords, so they start in one group. */
static void learn_keywords(struct learning *learning, struct source *source) {
    cut_into_tokens(source, &learning->lexicon);
    struct keys keys = {0};
    bool tries_words = has_doubtful_word(learning, &source->tokens);
    if (tries_words)
        add_new_uses(learning, &source->tokens, WORD, &keys);
    if (learning->words_tried < WORDS_TRIED_ALONE) {
        learning->words_tried += keys.count;
        try_renaming(learning, source, &keys, MOST_FIRST_GROUPS);
    }
    /* If the words were renamed above, the list is empty again. Otherwise they are tried together
     * with the strings, and only they add to the number of groups. */
    size_t groups = 1 + keys.count / WORDS_PER_GROUP;
    add_new_uses(learning, &source->tokens, STRING, &keys);
    try_renaming(learning, source, &keys, groups < MOST_FIRST_GROUPS ? groups : MOST_FIRST_GROUPS);
    if (tries_words)
        note_name_places(&learning->places, &source->tokens, &learning->lexicon);
    free(keys.items);
}

/* ---- Whole formats */

/* Calls `step` for each source of the format. */
static void for_each_source(struct learning *learning, struct sources sources, uint64_t format,
                            void (*step)(struct learning *learning, struct source *source)) {
    for (size_t i = 0; i < sources.count; i++)
        if (sources.items[i].format == format)
            step(learning, &sources.items[i]);
}

static void cut_and_shrink(struct learning *learning, struct source *source) {
    cut_into_tokens(source, &learning->lexicon);
    shrink_source(learning->oracle, source, &learning->lexicon);
}

static void learn_format(struct oracle *oracle, struct sources sources, uint64_t format) {
    struct learning learning = {.oracle = oracle};
    if (oracle->accepts_anything) {
        /* The program cannot tell, and any word may be a keyword. */
        learning.lexicon.has_only_keywords = true;
        learning.lexicon.presumption = PRESUME_UNMISTAKABLE;
    } else {
        learning.lexicon.presumption = PRESUME_ALL;
        for_each_source(&learning, sources, format, learn_free_text);
        learning.lexicon.presumption = PRESUME_NOTHING;
        for_each_source(&learning, sources, format, count_initials);
        for_each_source(&learning, sources, format, learn_keywords);
    }
    for_each_source(&learning, sources, format, cut_and_shrink);
    kinds_free(&learning.tried_uses);
    kinds_free(&learning.words);
    kinds_free(&learning.initials);
    name_places_free(&learning.places);
    lexicon_free(&learning.lexicon);
}

void learn_tokens(struct oracle *oracle, struct sources sources) {
    struct kinds formats = {0};
    for (size_t i = 0; i < sources.count; i++)
        if (kinds_add(&formats, sources.items[i].format))
            learn_format(oracle, sources, sources.items[i].format);
    kinds_free(&formats);
}
