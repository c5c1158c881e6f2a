/* Lists the names of a sample, and pairs those that are near each other and used elsewhere too. */
#include "program/explore/changing/name_links.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The second name of a link is at most this many names after the first. */
enum { FURTHEST_NAMES = 10 };

/* `main.o` is one name to make, and `self.size` is two to Python. So a sample is read both ways. */
static const char *const joiner_sets[] = {"", ".-"};

struct name {
    struct range range;
    uint64_t text, setting; /* hashes */
    bool has_joiner;
};

struct name_index {
    struct name *items; /* in the order of the text */
    size_t count;
    struct kinds uses;      /* each name together with each setting that it has */
    struct kinds versatile; /* the names that have more than one setting */
    bool takes_guesses;
};

/* Returns the end of the word or number that starts here, or `start` if none does. */
static size_t end_of_word(struct bytes text, size_t start, const char *joiners) {
    size_t end = start;
    while (end < text.length) {
        bool joins = end > start && end + 1 < text.length && is_one_of(text.data[end], joiners);
        size_t next = joins ? end + 1 : end;
        if (class_of_byte(text.data[next]) != 'a')
            break;
        end = next + 1;
    }
    return end;
}

static void add_name(struct name_index *index, struct bytes text, struct range range) {
    struct name name = {.range = range,
                        .text = hash_of_range(text, range),
                        .setting = setting_of(text, range),
                        .has_joiner = end_of_word(text, range.start, "") != range.end};
    APPEND(*index, name);
    /* `uses` also holds each name on its own, to tell whether it has been seen at all. */
    bool has_new_setting = kinds_add(&index->uses, hash_pair(name.text, name.setting));
    bool is_new_name = kinds_add(&index->uses, name.text);
    if (has_new_setting && !is_new_name)
        kinds_add(&index->versatile, name.text);
}

static struct name_index index_names(struct bytes text, const char *joiners) {
    struct name_index index = {0};
    size_t position = 0;
    while (position < text.length) {
        size_t end = end_of_word(text, position, joiners);
        if (is_letter(text.data[position]))
            add_name(&index, text, (struct range){position, end});
        position = end > position ? end : position + 1;
    }
    return index;
}

/* ---- Links */

static bool also_stands_in_place_of(const struct name_index *index, const struct name *name,
                                    const struct name *other) {
    return name->setting != other->setting &&
           kinds_contain(&index->uses, hash_pair(name->text, other->setting));
}

/* `link` has only its sample and its joiners so far. */
static void add_links_of_pair(const struct name_index *index, const struct name *first,
                              const struct name *second, struct name_link link,
                              struct name_links *links) {
    /* A pair with no joiner in either name is found when the sample is read without joiners. */
    bool is_found_already = *link.joiners != '\0' && !first->has_joiner && !second->has_joiner;
    bool is_used_elsewhere = kinds_contain(&index->versatile, first->text) ||
                             kinds_contain(&index->versatile, second->text);
    if (first->text == second->text || is_found_already || !is_used_elsewhere)
        return;

    link.first = first->range;
    link.second = second->range;
    link.construct.is_guess = !also_stands_in_place_of(index, first, second) &&
                              !also_stands_in_place_of(index, second, first);
    if (link.construct.is_guess && !index->takes_guesses)
        return;
    link.construct.names[0] = first->text;
    link.construct.names[1] = second->text;
    link.construct.detail = hash_pair(first->text, second->text);
    uint64_t settings = hash_pair(hash_pair(first->setting, strlen(link.joiners)), second->setting);
    struct definitions definitions = definitions_around(link.sample->text, link.first, link.second);
    for (size_t i = 0; i < definitions.count; i++) {
        link.definition = definitions.items[i];
        const char *separator = link.definition.separator;
        link.construct.outline = hash_with_bytes(settings, separator, strlen(separator));
        APPEND(*links, link);
    }
}

struct name_links find_name_links(const struct sample *sample, struct allowance allowance) {
    struct name_links links = {0};
    if (has_control_bytes(sample->text))
        return links;
    for (size_t set = 0; set < COUNT_OF(joiner_sets); set++) {
        struct name_link link = {.sample = sample, .joiners = joiner_sets[set]};
        struct name_index index = index_names(sample->text, link.joiners);
        index.takes_guesses = allowance.guesses > 0;
        for (size_t i = 0; i < index.count; i++)
            for (size_t j = i + 1; j < index.count && j <= i + FURTHEST_NAMES; j++)
                add_links_of_pair(&index, &index.items[i], &index.items[j], link, &links);
        free(index.items);
        kinds_free(&index.uses);
        kinds_free(&index.versatile);
    }
    return links;
}

/* ---- Spelling */

struct link_spellings spellings_of_link(const struct name_link *link) {
    const struct sample *sample = link->sample;
    const char *separator = link->definition.separator;
    return (struct link_spellings){
        .before = spell_range(sample, 0, link->definition.range.start),
        .after = spell_range(sample, link->definition.range.end, sample->text.length),
        .first = spell_range(sample, link->first.start, link->first.end),
        .second = spell_range(sample, link->second.start, link->second.end),
        .separator = shape_spell_bytes((struct bytes){(char *)separator, strlen(separator)}),
    };
}

const char *spell_definition(const struct name_link *link, const char *first, const char *second) {
    struct bytes text = link->sample->text;
    struct range range = link->definition.range;
    const char *spelling = "";
    size_t spelled_to = range.start;
    size_t position = range.start;
    while (position < range.end) {
        size_t end = end_of_word(text, position, link->joiners);
        uint64_t word = hash_of_range(text, (struct range){position, end});
        bool is_first = word == hash_of_range(text, link->first);
        if (is_first || word == hash_of_range(text, link->second)) {
            const char *between = spell_range(link->sample, spelled_to, position);
            spelling = permanent_text("%s%s%s", spelling, between, is_first ? first : second);
            spelled_to = end;
        }
        position = end > position ? end : position + 1;
    }
    return permanent_text("%s%s", spelling, spell_range(link->sample, spelled_to, range.end));
}
