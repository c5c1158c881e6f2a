/* A cycle of names. From `a = ${b}` it makes `a = ${a}`. That needs no n: a program that follows
 * names, and does not notice that it has come back to one, overflows on this small input.
 *
 * Some programs notice only a name that refers to itself directly. So the draft is a cycle of two,
 * `a = ${a2}` and `a2 = ${a}`, and the simpler cycle of one is its variant. */
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/name_links.h"

#include <stdlib.h>

static void add_cycle(const struct name_link *link, const struct link_spellings *spellings,
                      const char *name, struct drafts *drafts) {
    const char *other = permanent_text("%s2", name);
    const char *cycle_of_two =
        permanent_text("%s%s%s", spell_definition(link, name, other), spellings->separator,
                       spell_definition(link, other, name));
    struct shape_spelling spelling = {
        .parts = {
            [PREFIX] = spellings->before, [MIDDLE] = cycle_of_two, [SUFFIX] = spellings->after}};
    struct draft draft = draft_of(link->sample, spelling);
    draft.candidate.n = 1;
    draft.candidate.is_valid = false;

    spelling.parts[MIDDLE] = spell_definition(link, name, name);
    draft.variant = shape_parse(spelling);
    add_draft(drafts, draft);
}

static void list_cycles(const struct sample *sample, struct drafts *drafts) {
    struct name_links links = find_name_links(sample, drafts->allowance);
    for (size_t i = 0; i < links.count; i++) {
        const struct name_link *link = &links.items[i];
        if (!begin_construct(drafts, link->construct))
            continue;
        /* Either name may be the one that is defined, and that the rest of the sample needs. */
        struct link_spellings spellings = spellings_of_link(link);
        add_cycle(link, &spellings, spellings.first, drafts);
        add_cycle(link, &spellings, spellings.second, drafts);
    }
    free(links.items);
}

/* A program that rejects a cycle, or loops for ever on it, has shown no overflow. */
static enum draft_outcome check_cycle(struct oracle *oracle, struct draft *draft) {
    enum trial_ending of_two = measure_draft(oracle, draft, 1).ending;
    if (of_two == ACCEPTED || of_two == UNFINISHED)
        return DRAFT_UNUSABLE;
    struct draft simpler = *draft;
    simpler.candidate.input.shape = draft->variant;
    if (measure_draft(oracle, &simpler, 1).ending == OVERFLOWED) {
        *draft = simpler;
        return DRAFT_PROMISING;
    }
    return of_two == OVERFLOWED ? DRAFT_PROMISING : DRAFT_UNUSABLE;
}

const struct shape_kind name_cycle_kind = {
    .list_from_sample = list_cycles, .check = check_cycle, .most_lookalikes = 16};
