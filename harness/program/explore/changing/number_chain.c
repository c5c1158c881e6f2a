/* A chain of records that refer to each other by number. Each record is a line, and its first
 * number is its own. Record 1 may refer to record 2, or record 2 to record 1. At n = 3:
 *
 *     the sample   1 -> 2      the input   1 -> 2        the sample   1        the input   1
 *                  2 end                   2 -> 3                     2 < 1                2 < 1
 *                                          3 -> 4                                          3 < 2
 *                                          4 end                                           4 < 3
 *
 * A cycle of one or two records is tried first. A program that takes only small numbers refuses a
 * long chain, and may still follow a cycle without end.
 */
#include "base/limits.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_text.h"

#include <sys/param.h>

enum { FIRST_ID = 1, SECOND_ID = 2 };

struct numbered_record {
    struct line line;
    struct number id;
};

/* The record that refers to the other one. */
struct link {
    const struct sample *sample;
    struct numbered_record record;
    struct number reference;
};

static struct numbered_record record_in(struct bytes text, struct line line) {
    return (struct numbered_record){line, next_number(text, (struct range){line.start, line.end})};
}

/* Returns the first number with this value after the record's own. Its value is NONE if there is no
 * such number. */
static struct number reference_to(struct bytes text, struct numbered_record record,
                                  unsigned long id) {
    struct number number = record.id;
    do
        number = next_number(text, (struct range){number.range.end, record.line.end});
    while (number.value != id && number.value != NONE);
    return number;
}

/* Returns the link's line and its newline, with other spellings for its two numbers. */
static const char *spell_link(const struct link *link, const char *id, const char *target) {
    const struct sample *sample = link->sample;
    struct numbered_record record = link->record;
    return permanent_text("%s%s%s%s%s\\n",
                          spell_range(sample, record.line.start, record.id.range.start), id,
                          spell_range(sample, record.id.range.end, link->reference.range.start),
                          target, spell_range(sample, link->reference.range.end, record.line.end));
}

/* Returns the last of the lines from this one on that all have a number. */
static struct numbered_record last_record(struct bytes text, struct numbered_record record) {
    struct numbered_record next = record;
    while (next.id.value != NONE) {
        record = next;
        next = record_in(text, next_line(text, record.line));
    }
    return record;
}

static void add_cycle(const struct link *link, struct shape_spelling around, const char *cycle,
                      struct drafts *drafts) {
    around.parts[MIDDLE] = cycle;
    struct draft draft = draft_of(link->sample, around);
    draft.candidate.n = 1;
    draft.candidate.is_valid = false;
    add_draft(drafts, draft);
}

/* The drafts replace all the records from `first` on. */
static void add_drafts(const struct link *link, struct numbered_record first,
                       struct drafts *drafts) {
    const struct sample *sample = link->sample;
    struct numbered_record last = last_record(sample->text, first);
    size_t end = MIN(last.line.end + 1, sample->text.length);
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = spell_range(sample, 0, first.line.start),
                  [SUFFIX] = spell_range(sample, end, sample->text.length)}};

    const char *cycle_of_two =
        permanent_text("%s%s", spell_link(link, "1", "2"), spell_link(link, "2", "1"));
    add_cycle(link, spelling, spell_link(link, "1", "1"), drafts);
    add_cycle(link, spelling, cycle_of_two, drafts);

    if (link->record.id.value == SECOND_ID) {
        spelling.parts[PREFIX] = spell_range(sample, 0, link->record.line.start);
        spelling.parts[OPEN] = spell_link(link, "\\{i+1}", "\\{i}");
        add_draft(drafts, draft_of(sample, spelling));
        return;
    }
    spelling.parts[OPEN] = spell_link(link, "\\{i}", "\\{i+1}");
    add_draft(drafts, draft_of(sample, spelling));

    /* A program may require that the last link leads to a record too. */
    spelling.parts[MIDDLE] =
        permanent_text("%s\\{i}%s", spell_range(sample, last.line.start, last.id.range.start),
                       spell_range(sample, last.id.range.end, end));
    add_draft(drafts, draft_of(sample, spelling));
}

static void list_pair(const struct sample *sample, struct numbered_record first,
                      struct numbered_record second, struct drafts *drafts) {
    struct bytes text = sample->text;
    struct link link = {sample, first, reference_to(text, first, SECOND_ID)};
    if (link.reference.value == NONE)
        link = (struct link){sample, second, reference_to(text, second, FIRST_ID)};
    struct construct construct = {
        .outline = hash_pair(setting_of(text, first.id.range), link.reference.value),
        .detail = hash_of_range(text, (struct range){first.line.start, second.line.end})};
    if (link.reference.value != NONE && begin_construct(drafts, construct))
        add_drafts(&link, first, drafts);
}

/* The search ends at a larger number. That might be the number of records, which would make the
 * program seem to have a depth limit. */
static void list_number_chains(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    if (has_control_bytes(text))
        return;
    struct number number = next_number(text, (struct range){0, text.length});
    while (number.value <= SECOND_ID) {
        struct numbered_record first = record_in(text, line_at(text, number.range.start));
        struct numbered_record second = record_in(text, next_line(text, first.line));
        if (first.id.value == FIRST_ID && second.id.value == SECOND_ID) {
            list_pair(sample, first, second, drafts);
            return;
        }
        number = next_number(text, (struct range){number.range.end, text.length});
    }
}

static enum draft_outcome check_number_chain(struct oracle *oracle, struct draft *draft) {
    bool is_cycle = !draft->candidate.is_valid;
    if (is_cycle && measure_draft(oracle, draft, 1).ending == OVERFLOWED)
        return DRAFT_PROMISING;
    return !is_cycle && is_valid_draft(oracle, draft) ? DRAFT_PROMISING : DRAFT_UNUSABLE;
}

const struct shape_kind number_chain_kind = {
    .list_from_sample = list_number_chains, .check = check_number_chain, .most_lookalikes = 4};
