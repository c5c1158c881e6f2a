/* Finds keywords by renaming words in groups. A group that can be renamed holds no keyword. Any
 * other is halved and tried again, until single words are left. */
#include "program/explore/keywords.h"

#include "base/memory.h"
#include "program/explore/tokens.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Renaming both `if` and `fi` may leave a valid list of plain words, which would hide both. With
 * this many groups to start from, one seldom holds both. */
enum { FIRST_GROUPS = 64 };

/* A word is renamed by putting this before it. No language is likely to have such a keyword. */
static const char RENAMING_PREFIX[] = "zq";

/* The distinct words of the sample are numbered from 0. A group holds the words with the numbers
 * first, first + stride, first + 2 * stride, and so on. */
struct group {
    size_t first, stride;
    bool can_be_renamed;
};

struct groups {
    struct group *items;
    size_t count;
};

struct renaming {
    struct oracle *oracle;
    struct tokens tokens;
    struct names words;   /* the distinct words, which this struct owns */
    size_t *word_numbers; /* for each token, the number of its word, or NOWHERE */
    struct groups groups; /* those that are being tried */
};

static void number_words(struct renaming *renaming) {
    const struct tokens *tokens = &renaming->tokens;
    renaming->word_numbers = resize(NULL, tokens->count, sizeof *renaming->word_numbers);
    /* The table maps a word to where its number is stored. It is never more than half full. */
    struct hsearch_data table = {0};
    hcreate_r(2 * tokens->count + 1, &table);
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        size_t *number = &renaming->word_numbers[i];
        *number = NOWHERE;
        if (token->class != WORD)
            continue;
        char *word = strndup(tokens->text.data + token->start, token->length);
        ENTRY *entry;
        hsearch_r((ENTRY){.key = word, .data = number}, ENTER, &entry, &table);
        bool is_new = entry->key == word;
        if (is_new) {
            *number = renaming->words.count;
            APPEND(renaming->words, word);
        } else {
            *number = *(size_t *)entry->data;
            free(word);
        }
    }
    hdestroy_r(&table);
}

/* The caller frees `data`. */
static struct bytes text_with_group_renamed(const struct renaming *renaming,
                                            const struct group *group) {
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    for (size_t i = 0; i < renaming->tokens.count; i++) {
        size_t number = renaming->word_numbers[i];
        if (number != NOWHERE && number % group->stride == group->first)
            fputs(RENAMING_PREFIX, stream);
        struct bytes token = text_between(&renaming->tokens, i, i + 1);
        fwrite(token.data, 1, token.length, stream);
    }
    fclose(stream);
    return text;
}

static void try_one_group(void *context, size_t position) {
    const struct renaming *renaming = context;
    struct group *group = &renaming->groups.items[position];
    struct bytes text = text_with_group_renamed(renaming, group);
    struct literal_nest shape = nest_of_text(text);
    group->can_be_renamed = accepts_unrepeated(renaming->oracle, &shape);
    free(text.data);
}

/* If the program cannot tell, or the budget is spent, a group stays untried. All of its words then
 * end up as keywords, since any of them may be one. */
static void try_groups(struct renaming *renaming) {
    if (renaming->oracle->accepts_anything)
        return;
    struct oracle_tasks tasks = {.perform = try_one_group,
                                 .context = renaming,
                                 .count = renaming->groups.count,
                                 .most_runs_each = 1};
    perform_within_budget(renaming->oracle, tasks);
}

/* Replaces the groups by the halves of those that hold a keyword. Where such a group is a single
 * word, that word is added to `keywords` instead. */
static void halve_groups(struct renaming *renaming, struct names *keywords) {
    struct groups halves = {0};
    for (size_t i = 0; i < renaming->groups.count; i++) {
        struct group group = renaming->groups.items[i];
        if (group.can_be_renamed)
            continue;
        size_t second = group.first + group.stride;
        bool is_single_word = second >= renaming->words.count;
        if (is_single_word) {
            APPEND(*keywords, permanent_text("%s", renaming->words.items[group.first]));
        } else {
            APPEND(halves, (struct group){.first = group.first, .stride = 2 * group.stride});
            APPEND(halves, (struct group){.first = second, .stride = 2 * group.stride});
        }
    }
    free(renaming->groups.items);
    renaming->groups = halves;
}

struct names find_keywords(struct oracle *oracle, struct bytes text) {
    struct renaming renaming = {.oracle = oracle, .tokens = tokens_of(text, NO_KEYWORDS)};
    number_words(&renaming);
    for (size_t i = 0; i < renaming.words.count && i < FIRST_GROUPS; i++)
        APPEND(renaming.groups, (struct group){.first = i, .stride = FIRST_GROUPS});

    struct names keywords = {0};
    while (renaming.groups.count > 0) {
        try_groups(&renaming);
        halve_groups(&renaming, &keywords);
    }

    for (size_t i = 0; i < renaming.words.count; i++)
        free((char *)renaming.words.items[i]);
    names_free(&renaming.words);
    free(renaming.word_numbers);
    free(renaming.tokens.items);
    return keywords;
}
