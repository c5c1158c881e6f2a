/* A chain of names. It overflows a program that notices cycles, but has no limit on their length.
 *
 * The chain keeps both ends of the sample's own definition, so that whatever used one name still
 * reaches the other. It is tried in both orders, because some programs need a name to be defined
 * before it is used, and others have nothing left to follow if it is. From `a = ${b}`, at n = 2:
 *
 *     a = ${v1}          v1 = ${b}
 *     v1 = ${v2}         v2 = ${v1}
 *     v2 = ${v3}         v3 = ${v2}
 *     v3 = ${b}          a = ${v3}
 */
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/name_links.h"

#include <ctype.h>
#include <stdlib.h>

enum chain_order { FIRST_NAME_FIRST, SECOND_NAME_FIRST, CHAIN_ORDERS };

/* The spellings of the three sorts of definition in a chain. */
struct chain {
    const char *start, *step, *end;
};

/* The numbered names must differ from the sample's own. They start with a capital if the link's
 * first name does, since that matters in some languages. */
static const char *stem_for(const struct name_link *link) {
    struct bytes text = link->sample->text;
    bool is_capital = isupper((unsigned char)text.data[link->first.start]);
    for (size_t i = 1; i < text.length; i++)
        if (is_one_of(text.data[i - 1], "vV") && isdigit((unsigned char)text.data[i]))
            return is_capital ? "Vqz" : "vqz";
    return is_capital ? "V" : "v";
}

static struct chain chain_of(const struct name_link *link, const struct link_spellings *spellings,
                             enum chain_order order) {
    const char *stem = stem_for(link);
    const char *one = permanent_text("%s1", stem);
    const char *this = permanent_text("%s\\{i}", stem);
    const char *next = permanent_text("%s\\{i+1}", stem);
    if (order == FIRST_NAME_FIRST)
        return (struct chain){.start = spell_definition(link, spellings->first, one),
                              .step = spell_definition(link, this, next),
                              .end = spell_definition(link, this, spellings->second)};
    return (struct chain){.start = spell_definition(link, one, spellings->second),
                          .step = spell_definition(link, next, this),
                          .end = spell_definition(link, spellings->first, this)};
}

static void add_chain(const struct name_link *link, enum chain_order order, struct drafts *drafts) {
    struct link_spellings spellings = spellings_of_link(link);
    struct chain chain = chain_of(link, &spellings, order);
    const char *separator = spellings.separator;
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = permanent_text("%s%s%s", spellings.before, chain.start, separator),
                  [OPEN] = permanent_text("%s%s", chain.step, separator),
                  [MIDDLE] = chain.end,
                  [SUFFIX] = spellings.after}};
    struct draft draft = draft_of(link->sample, spelling);

    /* The variant has no steps, so it refers to a name that is not defined. */
    spelling.parts[OPEN] = NULL;
    draft.variant = shape_parse(spelling);
    add_draft(drafts, draft);
}

static void list_chains(const struct sample *sample, struct drafts *drafts) {
    struct name_links links = find_name_links(sample, drafts->allowance);
    for (size_t i = 0; i < links.count; i++) {
        for (enum chain_order order = 0; order < CHAIN_ORDERS; order++) {
            struct construct construct = links.items[i].construct;
            construct.outline = hash_pair(construct.outline, order);
            if (begin_construct(drafts, construct))
                add_chain(&links.items[i], order, drafts);
        }
    }
    free(links.items);
}

const struct shape_kind name_chain_kind = {
    .list_from_sample = list_chains, .check = check_before_long_input, .most_lookalikes = 16};
