#include "program/explore/study_sample.h"

#include "base/memory.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* `if` and `fi` can both be renamed with no harm, so a group should seldom hold both. */
    FIRST_GROUPS = 64,
    /* A sample with no more tokens than this is left whole. */
    SHORT_SAMPLE_TOKENS = 160,
    PAIR_SLOTS = 1 << 16,
};

/* ---- A word is a keyword if renaming it spoils the sample. */

/* The words whose number leaves this remainder by the stride. */
struct group {
    size_t remainder, stride;
    bool spoils;
};

struct renaming {
    struct oracle *oracle;
    struct tokens tokens;
    struct names words;
    size_t *word_at; /* for each token, its number among the words, or NOWHERE */
    struct {
        struct group *items;
        size_t count;
    } groups;
};

static void number_words(struct renaming *renaming) {
    struct hsearch_data table = {0};
    hcreate_r(2 * renaming->tokens.count + 1, &table);
    for (size_t i = 0; i < renaming->tokens.count; i++) {
        struct token token = renaming->tokens.items[i];
        renaming->word_at[i] = NOWHERE;
        if (token.class != WORD)
            continue;
        char *word = strndup(renaming->tokens.text.data + token.start, token.length);
        ENTRY *entry;
        hsearch_r((ENTRY){word, &renaming->word_at[i]}, ENTER, &entry, &table);
        if (entry->key == word) {
            renaming->word_at[i] = renaming->words.count;
            APPEND(renaming->words, word);
        } else {
            renaming->word_at[i] = *(size_t *)entry->data;
            free(word);
        }
    }
    hdestroy_r(&table);
}

static void rename_group(void *context, size_t position) {
    const struct renaming *renaming = context;
    struct group *group = &renaming->groups.items[position];
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    for (size_t i = 0; i < renaming->tokens.count; i++) {
        struct bytes token = text_between(&renaming->tokens, i, i + 1);
        if (renaming->word_at[i] != NOWHERE &&
            renaming->word_at[i] % group->stride == group->remainder)
            fputs("zq", stream);
        fwrite(token.data, 1, token.length, stream);
    }
    fclose(stream);
    struct literal_nest shape = nest_of_text(text);
    group->spoils = !accepts(renaming->oracle, &shape, 1);
    free(text.data);
}

static struct names keywords_of(struct oracle *oracle, struct tokens tokens) {
    struct renaming renaming = {oracle, tokens,
                                .word_at = resize(NULL, tokens.count, sizeof(size_t))};
    struct names keywords = {0};
    number_words(&renaming);
    size_t count = renaming.words.count;
    for (size_t i = 0; i < count && i < FIRST_GROUPS; i++)
        APPEND(renaming.groups, (struct group){i, FIRST_GROUPS, true});
    while (renaming.groups.count) {
        /* Where the program cannot tell, or the runs have run out, any word may be one. */
        if (!oracle->accepts_anything)
            within_budget(oracle, rename_group, &renaming, renaming.groups.count, 1);
        __typeof__(renaming.groups) halves = {0};
        for (const struct group *each = renaming.groups.items;
             each < renaming.groups.items + renaming.groups.count; each++)
            if (each->spoils && each->remainder + each->stride >= count) {
                APPEND(keywords, permanent_text("%s", renaming.words.items[each->remainder]));
            } else if (each->spoils) {
                APPEND(halves, (struct group){each->remainder, 2 * each->stride, true});
                APPEND(halves,
                       (struct group){each->remainder + each->stride, 2 * each->stride, true});
            }
        free(renaming.groups.items);
        renaming.groups = halves;
    }
    for (size_t i = 0; i < count; i++)
        free((char *)renaming.words.items[i]);
    names_free(&renaming.words);
    free(renaming.word_at);
    return keywords;
}

/* ---- Shrinking takes out what only repeats: each pair of neighbouring classes is kept once. */

static size_t pair_at(const struct tokens *tokens, size_t position) {
    return hash_with(hash_with(0, tokens->items[position].class),
                     tokens->items[position + 1].class) %
           PAIR_SLOTS;
}

static void count_pairs(const struct tokens *tokens, size_t first, size_t end, long change,
                        long *counts) {
    for (size_t i = first; i < end; i++)
        counts[pair_at(tokens, i)] += change;
}

/* The nearest and the furthest position up to which the elements from `first` could go, such that
 * what follows starts as they did. */
static void find_cuts(const struct tokens *tokens, size_t first, long *counts, size_t ends[2]) {
    size_t end = first;
    bool loses_a_pair = false;
    for (size_t next; !loses_a_pair && (next = element_after(tokens, end)) < tokens->count;) {
        for (; end < next; end++)
            loses_a_pair |= --counts[pair_at(tokens, end)] == 0;
        if (!loses_a_pair && pair_at(tokens, end) == pair_at(tokens, first)) {
            ends[1] = ends[0] ? ends[1] ?: ends[0] : 0;
            ends[0] = end;
        }
    }
    count_pairs(tokens, first, end, 1, counts);
}

static struct tokens shrunk(struct oracle *oracle, struct tokens tokens, struct names keywords) {
    /* Most of the runs are kept for the search itself. */
    unsigned long last_run = oracle->runs + (oracle->most_runs - oracle->runs) / 8;
    long *counts = memset(resize(NULL, PAIR_SLOTS, sizeof *counts), 0, PAIR_SLOTS * sizeof *counts);
    count_pairs(&tokens, 0, tokens.count, 1, counts);
    char *own_text = NULL;
    for (size_t first = 0;
         first < tokens.count && tokens.count > SHORT_SAMPLE_TOKENS && oracle->runs + 2 <= last_run;
         first++) {
        size_t ends[2] = {0};
        find_cuts(&tokens, first, counts, ends);
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]; i++) {
            struct literal_nest rest = {
                .parts = {[PREFIX] = text_between(&tokens, 0, first),
                          [SUFFIX] = text_between(&tokens, ends[i], tokens.count)}};
            if (!accepts(oracle, &rest, 1))
                continue;
            struct bytes before = rest.parts[PREFIX], after = rest.parts[SUFFIX];
            struct bytes text = {resize(NULL, before.length + after.length, 1),
                                 before.length + after.length};
            memcpy(mempcpy(text.data, before.data, before.length), after.data, after.length);
            count_pairs(&tokens, 0, tokens.count, -1, counts);
            free(tokens.items);
            free(own_text);
            tokens = tokens_of(text, keywords);
            own_text = text.data;
            count_pairs(&tokens, 0, tokens.count, 1, counts);
            first--;
            break;
        }
    }
    if (own_text)
        tokens.text.data = permanent_copy(own_text, tokens.text.length);
    free(own_text);
    free(counts);
    return tokens;
}

struct tokens study_sample(struct oracle *oracle, struct bytes text) {
    struct tokens tokens = tokens_of(text, (struct names){0});
    struct names keywords = keywords_of(oracle, tokens);
    free(tokens.items);
    tokens = shrunk(oracle, tokens_of(text, keywords), keywords);
    names_free(&keywords);
    return tokens;
}
