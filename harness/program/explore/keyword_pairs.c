/* Pairs up delimiters by cutting ranges out of a sample. A delimiter is an element that could start
 * or end a construct: a keyword, a sign or a short bracketed group. */
#include "program/explore/keyword_pairs.h"

#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/pieces.h"
#include "program/explore/surroundings.h"

#include <stdlib.h>

enum {
    DELIMITERS_PER_PAIR = 2,
    LONGEST_DELIMITER_TOKENS = 12,
    /* A partner is looked for among this many delimiters, and over this many elements. */
    MOST_PARTNERS = 16,
    MOST_ELEMENTS = 256,
    /* A program that accepts anything cannot confirm a pair, so only the nearest are taken. */
    MOST_UNCONFIRMED_PARTNERS = 2,
    /* How often two delimiters may fail to be a pair, if they look like one and if they do not. */
    REJECTIONS_IF_LIKELY = 3,
    REJECTIONS_IF_UNLIKELY = 1,
};

/* The ways to cut a construct out of a sample. A statement may have to take a separator with it,
 * and an expression may have to leave an operand in its place. */
static const struct removal {
    bool takes_element_before, takes_element_after, leaves_a_word;
} removals[] = {
    {.leaves_a_word = true},
    {.leaves_a_word = false},
    {.takes_element_before = true},
    {.takes_element_after = true},
    {.takes_element_before = true, .takes_element_after = true},
    {.takes_element_before = true, .takes_element_after = true, .leaves_a_word = true},
};

static const struct bytes NO_REPLACEMENT = {0};

struct pairing {
    const struct split_queue *queue;
    struct schedule schedule;
    struct kinds operands; /* the keywords that some list holds, as `[true, 1]` holds `true` */
    struct constructs waiting, found;
};

/* ---- Delimiters */

static bool is_punctuation_of_lists(const struct token *token) {
    return token->class == ',' || token->class == ';' || is_layout(token);
}

/* `if a if a` may be valid only because the second `if` is taken as a plain word. So a keyword is
 * known to stand alone only if it repeats with a comma, as the operand `true` does. */
static bool shows_it_stands_alone(const struct token *delimiter, const struct token *neighbour) {
    return is_punctuation_of_lists(neighbour) ||
           (is_name_or_literal(neighbour) && !is_keyword(delimiter));
}

/* Whether the element can be repeated together with the one before it, or the one after it. */
static bool repeats_with_a_neighbour(const struct pairing *pairing, const struct source *source,
                                     size_t position) {
    const struct tokens *tokens = &source->tokens;
    const struct token *token = &tokens->items[position];
    size_t before = element_before(tokens, position);
    size_t end = element_after(tokens, position);
    size_t after = element_after(tokens, end);
    if (before != NOWHERE && shows_it_stands_alone(token, &tokens->items[before]) &&
        is_repeatable(pairing->queue, source, before, end))
        return true;
    return after != NOWHERE && shows_it_stands_alone(token, &tokens->items[end]) &&
           is_repeatable(pairing->queue, source, position, after);
}

/* A language may have both `a | b` and `|a|`. Only in the first does the sign join two things. */
static bool may_be_a_bracket(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    if (is_keyword(token) || is_punctuation_of_lists(token) || token->partner != NOWHERE)
        return false;
    bool follows_an_operand = position > 0 && (is_name_or_literal(&tokens->items[position - 1]) ||
                                               closes_brackets(tokens, position - 1));
    bool ends_an_item = element_after(tokens, position + 1) == NOWHERE ||
                        is_punctuation_of_lists(&tokens->items[position + 1]);
    return !follows_an_operand || ends_an_item;
}

/* These are in order: whatever may open a construct may close one too. */
enum role { NO_DELIMITER, MAY_CLOSE, MAY_OPEN };

/* A delimiter needs no partner if it can be repeated alone, as `-` can, or with an operand beside
 * it, as the sign in `1 + 2` can. But a parser may ignore what follows its last keyword, so a
 * keyword that can be repeated may still close a construct. */
static enum role role_of(const struct pairing *pairing, const struct source *source,
                         size_t position) {
    const struct token *token = &source->tokens.items[position];
    size_t end = element_after(&source->tokens, position);
    if (end == NOWHERE || end - position > LONGEST_DELIMITER_TOKENS || is_name_or_literal(token) ||
        is_layout(token) || kinds_contain(&pairing->operands, token->class))
        return NO_DELIMITER;
    bool stands_alone = is_repeatable(pairing->queue, source, position, end) ||
                        (!may_be_a_bracket(&source->tokens, position) &&
                         repeats_with_a_neighbour(pairing, source, position));
    if (!stands_alone)
        return MAY_OPEN;
    return is_keyword(token) && token->partner == NOWHERE ? MAY_CLOSE : NO_DELIMITER;
}

/* Such a group starts with a keyword or a sign, as `[/b]` and `{% if x %}` do. */
static bool is_marked_group(const struct tokens *tokens, size_t position) {
    return element_kind(tokens, position, BY_FAMILY) != token_kind(tokens, position, BY_FAMILY);
}

static bool look_like_a_pair(const struct tokens *tokens, size_t opener, size_t closer) {
    uint32_t opener_class = tokens->items[opener].class;
    uint32_t closer_class = tokens->items[closer].class;
    if (is_keyword(&tokens->items[opener]))
        return true;
    if (opener_class == closer_class)
        return may_be_a_bracket(tokens, opener) || is_marked_group(tokens, closer);
    return (opener_class == '<' && closer_class == '>') ||
           (opener_class == '?' && closer_class == ':');
}

/* ---- Listing the ranges that may be constructs */

/* Returns the last name or literal that follows the first token of a range, or NOWHERE. */
static size_t last_word_in(const struct tokens *tokens, size_t first, size_t end) {
    for (size_t position = end - 1; position > first; position--)
        if (is_name_or_literal(&tokens->items[position]))
            return position;
    return NOWHERE;
}

/* A pair is tried again in each new context, and with each new delimiter inside it, such as `else`,
 * since that brings new holes. `inner` holds a kind for each such delimiter. */
static void offer_pair(struct pairing *pairing, struct construct construct, size_t closer,
                       const struct label *inner) {
    const struct tokens *tokens = &construct.source->tokens;
    uint64_t pair = hash_pair(element_kind(tokens, construct.first, BY_FAMILY),
                              element_kind(tokens, closer, BY_FAMILY));
    pair = hash_with(pair, construct.source->format);
    uint64_t in_context =
        hash_with(hash_with(pair, scope_of(construct.source, construct.first)),
                  token_kind(tokens, token_before(tokens, construct.first), BY_FAMILY));
    bool is_likely = look_like_a_pair(tokens, construct.first, closer);
    construct.is_doubtful = !is_likely;
    struct label label = {.variant = hash_with(in_context, construct.end - construct.first),
                          .junction = pair,
                          .most_rejections =
                              is_likely ? REJECTIONS_IF_LIKELY : REJECTIONS_IF_UNLIKELY,
                          .size = construct.end - construct.first};
    /* In `| | 1 | |` the nearest signs enclose no operand and are no pair. Their rejections must
     * not rule out the signs that do enclose one. */
    if (is_likely && last_word_in(tokens, construct.first, construct.end) == NOWHERE) {
        label.junction = hash_with(label.junction, OPERAND);
        label.variant = hash_with(label.variant, OPERAND);
    }
    add_kind(&pairing->schedule, &label, is_likely ? in_context : pair);
    for (size_t i = 0; i < inner->kind_count && is_likely; i++) {
        add_kind(&pairing->schedule, &label, hash_with(pair, inner->kinds[i]));
        label.variant = hash_with(label.variant, inner->kinds[i]);
    }
    if (schedule_offer(&pairing->schedule, label))
        APPEND(pairing->waiting, construct);
}

/* A keyword is paired only with a keyword, and a sign or a group only with a sign or a group. */
static void offer_partners(struct pairing *pairing, const struct source *source,
                           const enum role *roles, size_t opener) {
    const struct tokens *tokens = &source->tokens;
    int partners_left =
        pairing->schedule.oracle->accepts_anything ? MOST_UNCONFIRMED_PARTNERS : MOST_PARTNERS;
    struct label inner = {0};
    size_t element = element_after(tokens, opener);
    for (int step = 0; step < MOST_ELEMENTS && partners_left > 0; step++) {
        size_t end = element_after(tokens, element);
        if (end == NOWHERE)
            return;
        if (roles[element] != NO_DELIMITER &&
            is_keyword(&tokens->items[element]) == is_keyword(&tokens->items[opener])) {
            offer_pair(pairing, (struct construct){.source = source, .first = opener, .end = end},
                       element, &inner);
            add_kind(&pairing->schedule, &inner, element_kind(tokens, element, BY_FAMILY));
            partners_left--;
        }
        element = end;
    }
}

static void note_operands_in(struct pairing *pairing, const struct source *source) {
    const struct tokens *tokens = &source->tokens;
    for (size_t i = 0; i + 1 < tokens->count; i++)
        if (is_keyword(&tokens->items[i]) && tokens->items[i].partner == NOWHERE &&
            tokens->items[i + 1].class == ',' && is_repeatable(pairing->queue, source, i, i + 2))
            kinds_add(&pairing->operands, tokens->items[i].class);
}

static void offer_pairs_in(struct pairing *pairing, const struct source *source) {
    enum role *roles = resize(NULL, source->tokens.count, sizeof *roles);
    for (size_t i = 0; i < source->tokens.count; i++)
        roles[i] = role_of(pairing, source, i);
    for (size_t i = 0; i < source->tokens.count; i++)
        if (roles[i] == MAY_OPEN)
            offer_partners(pairing, source, roles, i);
    free(roles);
}

/* ---- Testing them */

/* The text from `first` to `end` gives way to the replacement. */
static bool accepts_without(struct oracle *oracle, const struct source *source, size_t first,
                            size_t end, struct bytes replacement) {
    const struct tokens *tokens = &source->tokens;
    struct literal_nest rest = {.parts = {[PREFIX] = text_between(tokens, 0, first),
                                          [MIDDLE] = replacement,
                                          [SUFFIX] = text_between(tokens, end, tokens->count)}};
    return accepts_changed(oracle, source, rest);
}

/* In `-1, -2` the signs are no pair, since either can go without the other. */
static bool has_a_needless_delimiter(struct oracle *oracle, struct construct range) {
    const struct tokens *tokens = &range.source->tokens;
    size_t opener_end = element_after(tokens, range.first);
    size_t closer = element_before(tokens, range.end);
    return accepts_without(oracle, range.source, range.first, opener_end, NO_REPLACEMENT) ||
           accepts_without(oracle, range.source, closer, range.end, NO_REPLACEMENT);
}

/* A range is a whole construct if the sample stays valid when it is removed in one of the ways. */
static bool is_whole_construct(struct oracle *oracle, struct construct range) {
    const struct tokens *tokens = &range.source->tokens;
    if (oracle->accepts_anything)
        return true;
    if (!is_keyword(&tokens->items[range.first]) && has_a_needless_delimiter(oracle, range))
        return false;
    size_t word = last_word_in(tokens, range.first, range.end);
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        struct removal removal = removals[i];
        size_t from = range.first;
        if (removal.takes_element_before)
            from = element_before(tokens, from);
        size_t to = removal.takes_element_after ? element_after(tokens, range.end) : range.end;
        if (from == NOWHERE || to == NOWHERE || (removal.leaves_a_word && word == NOWHERE))
            continue;
        struct bytes replacement = NO_REPLACEMENT;
        if (removal.leaves_a_word)
            replacement = text_between(tokens, word, word + 1);
        if (accepts_without(oracle, range.source, from, to, replacement))
            return true;
    }
    return false;
}

struct pair_tests {
    struct pairing *pairing;
    struct scheduled_test *tests;
};

static void test_one_pair(void *context, size_t position) {
    const struct pair_tests *batch = context;
    struct scheduled_test *test = &batch->tests[position];
    struct construct range = batch->pairing->waiting.items[test->position];
    test->is_accepted = is_whole_construct(batch->pairing->schedule.oracle, range);
}

static void test_pairs(void *context, struct scheduled_test *tests, size_t count) {
    struct pairing *pairing = context;
    struct oracle *oracle = pairing->schedule.oracle;
    struct oracle_tasks tasks = {.perform = test_one_pair,
                                 .context = &(struct pair_tests){pairing, tests},
                                 .count = count,
                                 .most_runs_each = DELIMITERS_PER_PAIR + COUNT_OF(removals)};
    oracle->untried += count - perform_within_budget(oracle, tasks);
    for (size_t i = 0; i < count; i++)
        if (tests[i].is_accepted)
            APPEND(pairing->found, pairing->waiting.items[tests[i].position]);
}

struct constructs find_keyword_pairs(const struct split_queue *queue, struct sources sources) {
    struct pairing pairing = {
        .queue = queue,
        .schedule = {.oracle = queue->schedule.oracle, .generosity = queue->schedule.generosity}};
    for (size_t i = 0; i < sources.count; i++)
        note_operands_in(&pairing, &sources.items[i]);
    for (size_t i = 0; i < sources.count; i++) {
        const struct source *source = &sources.items[i];
        /* Any byte of a binary sample could be a delimiter, so pairing a long one costs too much.
         */
        if (!source->is_binary || source->tokens.count <= SHORT_SAMPLE_BYTES)
            offer_pairs_in(&pairing, source);
    }
    schedule_run(&pairing.schedule, test_pairs, &pairing);
    schedule_free(&pairing.schedule);
    kinds_free(&pairing.operands);
    free(pairing.waiting.items);
    return pairing.found;
}
