/* Numbered names. A program that rejects a duplicate name also rejects every plain repetition of a
 * definition. So each copy gets a name of its own, both in a list and in a nest. At n = 2:
 *
 *     the sample   a = 1            node a { x }
 *     the input    a = 1            node a100000001 {node a100000002 {node a { x }}}
 *                  a100000001 = 1
 *                  a100000002 = 1
 */
#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/definitions.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A search for duplicates often takes quadratic time, so the first long run is shorter than
     * DEEP_N. It is still long enough to show a recursion whose levels are mostly inlined. */
    NUMBERED_N = 4000,
    /* An attribute is copied thousands of times, so a longer one is not taken. */
    LONGEST_ATTRIBUTE_BYTES = 200,
};

enum arrangement { IN_A_LIST, IN_A_NEST };

struct named_definition {
    const struct sample *sample;
    struct range name;
    struct definition definition;
};

/* The spelling of the definition up to `end`, with `number` added to its name. */
static const char *spell_start(const struct named_definition *named, size_t end,
                               const char *number) {
    const struct sample *sample = named->sample;
    return permanent_text("%s%s%s",
                          spell_range(sample, named->definition.range.start, named->name.end),
                          number, spell_range(sample, named->name.end, end));
}

static struct shape_spelling spell_list(const struct named_definition *named, const char *number) {
    const struct sample *sample = named->sample;
    size_t end = named->definition.range.end;
    const char *separator = named->definition.separator;
    separator = shape_spell_bytes((struct bytes){(char *)separator, strlen(separator)});
    return (struct shape_spelling){
        .parts = {[PREFIX] = spell_range(sample, 0, end),
                  [OPEN] = permanent_text("%s%s", separator, spell_start(named, end, number)),
                  [SUFFIX] = spell_range(sample, end, sample->text.length)}};
}

/* Returns what lies between the first opening bracket after the name and the last closing one. If
 * the definition has no such brackets, the range starts at 0. */
static struct range body_of(const struct named_definition *named) {
    const char *text = named->sample->text.data;
    struct range body = {0};
    for (size_t i = named->name.end; i < named->definition.range.end; i++) {
        if (body.start == 0 && is_one_of(text[i], "([{"))
            body.start = i + 1;
        if (is_one_of(text[i], ")]}"))
            body.end = i;
    }
    return body.start <= body.end ? body : (struct range){0};
}

static struct shape_spelling spell_nest(const struct named_definition *named, const char *number) {
    const struct sample *sample = named->sample;
    struct range whole = named->definition.range;
    struct range body = body_of(named);
    /* A format that puts a body on lines of its own may require that. */
    const char *newline = is_one_of(sample->text.data[body.start], "\r\n") ? "\\n" : "";
    return (struct shape_spelling){
        .parts = {[PREFIX] = spell_range(sample, 0, whole.start),
                  [OPEN] = permanent_text("%s%s", spell_start(named, body.start, number), newline),
                  [MIDDLE] = spell_range(sample, whole.start, whole.end),
                  [CLOSE] =
                      permanent_text("%s%s", newline, spell_range(sample, body.end, whole.end)),
                  [SUFFIX] = spell_range(sample, whole.end, sample->text.length)}};
}

static void add_numbered(const struct named_definition *named, enum arrangement arrangement,
                         struct drafts *drafts) {
    struct bytes text = named->sample->text;
    const char *separator = named->definition.separator;
    uint64_t outline = hash_pair(setting_of(text, named->name), arrangement);
    struct construct construct = {
        .outline = hash_with_bytes(outline, separator, strlen(separator)),
        .detail =
            hash_of_range(text, (struct range){named->definition.range.start, named->name.end}),
        .names = {hash_of_range(text, named->name)}};
    if (!begin_construct(drafts, construct))
        return;

    /* Numbers of one width make names in sorted order, which is the worst for a search tree. */
    const char *number = "\\{i:wide}";
    struct shape_spelling (*spell)(const struct named_definition *, const char *) =
        arrangement == IN_A_LIST ? spell_list : spell_nest;
    struct draft draft = draft_of(named->sample, spell(named, number));
    draft.candidate.n = NUMBERED_N;
    /* The variant is the plain repetition. */
    draft.variant = shape_parse(spell(named, ""));
    add_draft(drafts, draft);
}

/* A definition names what it defines in its first word, or in its second, as `let a = 1` does. */
static bool may_be_defined(const struct named_definition *named) {
    struct bytes text = named->sample->text;
    size_t earlier_words = 0;
    for (size_t i = named->definition.range.start; i < named->name.start; i++)
        if (class_of_byte(text.data[i]) == 'a' && class_of_byte(text.data[i + 1]) != 'a')
            earlier_words++;
    if (earlier_words == 0)
        return true;
    struct range keyword = word_before(text, named->name.start);
    return earlier_words == 1 && text.data[keyword.end] == ' ' &&
           keyword.end + 1 == named->name.start;
}

/* In `<a width="1">`, the definition of `width` ends at the second quote. */
static void add_attribute(struct named_definition named, struct drafts *drafts) {
    struct bytes text = named.sample->text;
    size_t value = named.name.end + strlen("=\"");
    if (value >= text.length || text.data[named.name.end] != '=' ||
        !is_one_of(text.data[value - 1], "\"'"))
        return;
    const char *quote = memchr(text.data + value, text.data[value - 1], text.length - value);
    if (!quote || quote - (text.data + value) > LONGEST_ATTRIBUTE_BYTES)
        return;
    size_t end = (size_t)(quote - text.data) + 1;
    named.definition = (struct definition){{named.name.start, end}, " "};
    add_numbered(&named, IN_A_LIST, drafts);
}

static void add_definitions_of(struct named_definition named, struct drafts *drafts) {
    struct definitions definitions = definitions_around(named.sample->text, named.name, named.name);
    for (size_t i = 0; i < definitions.count; i++) {
        named.definition = definitions.items[i];
        if (!may_be_defined(&named))
            continue;
        add_numbered(&named, IN_A_LIST, drafts);
        if (body_of(&named).start > 0)
            add_numbered(&named, IN_A_NEST, drafts);
    }
    add_attribute(named, drafts);
}

static void list_numbered_names(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    if (has_control_bytes(text))
        return;
    struct words words = words_of(text);
    for (size_t i = 0; i < words.count; i++) {
        struct named_definition named = {.sample = sample, .name = words.items[i]};
        if (is_letter(text.data[named.name.start]))
            add_definitions_of(named, drafts);
    }
    free(words.items);
}

/* If the program accepts the plain repetition, then the search has tried that already. */
static enum draft_outcome check_numbered(struct oracle *oracle, struct draft *draft) {
    if (accepts_variant(oracle, draft, SHALLOW_N) || !is_valid_draft(oracle, draft))
        return DRAFT_UNUSABLE;
    return DRAFT_PROMISING;
}

const struct shape_kind numbered_names_kind = {
    .list_from_sample = list_numbered_names, .check = check_numbered, .most_lookalikes = 16};
