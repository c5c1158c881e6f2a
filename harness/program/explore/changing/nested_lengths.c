/* Length fields. A record is nested in itself, and every length around it is mended.
 *
 * No knowledge of tags is needed. If one record holds another, the text from the outer field up to
 * the inner one is the open. If a sample has no such pair, the open is a field with the few bytes
 * before it. Either way, the input for n = 1 is the sample itself. */
#include "base/limits.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_fields.h"
#include "program/explore/changing/sample_text.h"

#include <stdlib.h>
#include <sys/param.h>

/* The widths of the tags that are tried before a field. */
static const size_t tag_widths[] = {1, 2, 4};

/* One field can be nested in several ways, and a number called the form keeps their hashes apart.
 * These two are for a record that already holds another. Any other nesting has the width of its tag
 * as its form, so these start well above every width. */
enum { FORM_WITH_SAME_TAG_INSIDE = 100, FORM_WITH_OTHER_TAG_INSIDE };

/* A record looks for a partner among this many of the fields that follow its own. */
enum { FURTHEST_FIELDS = 64 };

struct reading {
    const struct sample *sample;
    struct convention convention;
    struct sample_fields fields;
};

/* The open and the close of a shape are the two ends of `whole`, which lie outside `middle`. */
struct nesting {
    const struct sample_field *field; /* which lies in the open */
    struct range whole, middle;
};

static bool encloses(const struct sample_field *outer, const struct sample_field *inner) {
    return outer->end <= inner->start && inner->record_end <= outer->record_end;
}

/* The byte before a field stands for the record's type. */
static char tag_of(const struct reading *reading, const struct sample_field *field) {
    if (field->start == 0)
        return '\0';
    return reading->sample->text.data[field->start - 1];
}

/* The record that is nested, with at least one byte of its tag if it has any. */
static struct range record_with_tag(struct nesting nesting) {
    struct range record = nesting.whole;
    if (record.start == nesting.field->start && record.start > 0)
        record.start--;
    return record;
}

/* ---- Drafts */

/* Spells enough copies of a record that any length which covers them outgrows one byte. */
static const char *spell_padding(const struct sample *sample, struct range record) {
    size_t copies = howmany(UCHAR_MAX + 1, record.end - record.start);
    return spell_copies(spell_range(sample, record.start, record.end), copies);
}

/* Returns the first n at which a length that is `value` at n = 1 outgrows one byte, or NONE. */
static unsigned long widening_n_of(const struct reading *reading, struct nesting nesting,
                                   unsigned long value) {
    enum length_encoding encoding = reading->convention.encoding;
    unsigned long too_large = has_one_byte_fields(encoding) ? SCHAR_MAX + 1 : UCHAR_MAX + 1;
    if (encoding == LENGTH_DECIMAL || value >= too_large)
        return NONE;
    size_t level_bytes =
        (nesting.middle.start - nesting.whole.start) + (nesting.whole.end - nesting.middle.end);
    return 1 + howmany(too_large - value, level_bytes);
}

/* Adds the shape of a nesting, with the part of the sample that lies in `context` around it. */
static void add_nesting(const struct reading *reading, struct nesting nesting, struct range context,
                        struct drafts *drafts) {
    const struct sample *sample = reading->sample;
    const struct sample_field *field = nesting.field;
    struct convention convention = reading->convention;
    unsigned long outer_widening_n = NONE;

    /* The records around the nesting grow with n too, so each of their lengths becomes an escape in
     * the prefix. Such an escape counts to the end of the input, so the bytes that follow its own
     * record are subtracted. */
    const char *prefix = "";
    size_t spelled_to = context.start;
    for (const struct sample_field *outer = reading->fields.items; outer < field; outer++) {
        bool is_around = encloses(outer, field) && outer->end <= nesting.whole.start;
        if (outer->start < spelled_to || !is_around || !outer->is_likely)
            continue;
        long adjustment = convention.adjustment - (long)(context.end - outer->record_end);
        prefix = permanent_text("%s%s%s", prefix, spell_range(sample, spelled_to, outer->start),
                                shape_spell_length(convention.encoding, adjustment));
        spelled_to = outer->end;
        outer_widening_n = MIN(outer_widening_n, widening_n_of(reading, nesting, outer->value));
    }

    const char *open =
        permanent_text("%s%s%s", spell_range(sample, nesting.whole.start, field->start),
                       shape_spell_length(convention.encoding, convention.adjustment),
                       spell_range(sample, field->end, nesting.middle.start));
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = permanent_text("%s%s", prefix,
                                            spell_range(sample, spelled_to, nesting.whole.start)),
                  [OPEN] = open,
                  [MIDDLE] = spell_range(sample, nesting.middle.start, nesting.middle.end),
                  [CLOSE] = spell_range(sample, nesting.middle.end, nesting.whole.end),
                  [SUFFIX] = spell_range(sample, nesting.whole.end, context.end)}};
    struct draft draft = draft_of(sample, spelling);
    draft.outer_widening_n = outer_widening_n;
    draft.widening_n = widening_n_of(reading, nesting, field->value);
    /* The variant has long lengths even at a small n. */
    spelling.parts[CLOSE] = permanent_text("%s%s", spelling.parts[CLOSE],
                                           spell_padding(sample, record_with_tag(nesting)));
    draft.variant = shape_parse(spelling);
    add_draft(drafts, draft);
}

/* `form` tells apart the ways in which one field is nested. */
static void add_construct(const struct reading *reading, struct nesting nesting, uint64_t form,
                          struct drafts *drafts) {
    const struct sample_field *field = nesting.field;
    struct bytes text = reading->sample->text;
    struct convention convention = reading->convention;
    uint64_t outline =
        hash_pair(hash_pair(form, convention.encoding), (uint64_t)convention.adjustment);
    /* Some formats put the type after the length. */
    struct range start_of_contents = {field->end, MIN(field->end + 1, text.length)};
    struct construct construct = {.outline = hash_pair(outline, (uint64_t)tag_of(reading, field)),
                                  .detail =
                                      field->is_likely ? hash_of_range(text, start_of_contents) : 0,
                                  .is_guess = !field->is_likely};
    if (!begin_construct(drafts, construct))
        return;
    add_nesting(reading, nesting, (struct range){0, text.length}, drafts);
    /* If a length around the record was missed or misread, the record may still do on its own. */
    struct range alone = record_with_tag(nesting);
    if (alone.end - alone.start < text.length)
        add_nesting(reading, nesting, alone, drafts);
}

/* ---- Listing */

/* Returns the first field inside the record that has the record's own tag; or failing that, the
 * first likely one inside it; or NULL. */
static const struct sample_field *partner_of(const struct reading *reading, size_t position) {
    const struct sample_field *field = &reading->fields.items[position];
    const struct sample_field *first_likely = NULL;
    size_t end = MIN(reading->fields.count, position + FURTHEST_FIELDS);
    for (size_t i = position + 1; i < end; i++) {
        const struct sample_field *inner = &reading->fields.items[i];
        /* A single byte just before a length is its tag, even if it could be a length too. */
        bool is_tag =
            has_one_byte_fields(reading->convention.encoding) && inner->start == field->end;
        if (!encloses(field, inner) || is_tag)
            continue;
        /* A field at the very start of the sample has no tag to match. */
        if (tag_of(reading, inner) == tag_of(reading, field) && field->start > 0)
            return inner;
        if (inner->is_likely && !first_likely)
            first_likely = inner;
    }
    return first_likely;
}

static void add_constructs_of_field(const struct reading *reading, size_t position,
                                    struct drafts *drafts) {
    const struct sample_field *field = &reading->fields.items[position];
    const struct sample_field *inner = partner_of(reading, position);
    if (inner) {
        struct nesting nesting = {.field = field,
                                  .whole = {field->start, field->record_end},
                                  .middle = {inner->start, inner->record_end}};
        bool has_same_tag = tag_of(reading, inner) == tag_of(reading, field);
        uint64_t form = has_same_tag ? FORM_WITH_SAME_TAG_INSIDE : FORM_WITH_OTHER_TAG_INSIDE;
        add_construct(reading, nesting, form, drafts);
    }
    for (size_t i = 0; i < COUNT_OF(tag_widths) && tag_widths[i] <= field->start; i++) {
        /* A tag of four letters goes with a length of four bytes. */
        if (tag_widths[i] > WIDEST_SHORT_TAG && field->end - field->start < tag_widths[i])
            break;
        struct nesting nesting = {.field = field,
                                  .whole = {field->start - tag_widths[i], field->record_end},
                                  .middle = {field->end, field->record_end}};
        add_construct(reading, nesting, tag_widths[i], drafts);
    }
}

static void list_nested_lengths(const struct sample *sample, struct drafts *drafts) {
    struct conventions conventions = conventions_of(sample->text);
    for (size_t c = 0; c < conventions.count; c++) {
        struct reading reading = {.sample = sample, .convention = conventions.items[c]};
        reading.fields = fields_of(sample->text, reading.convention);
        for (size_t i = 0; i < reading.fields.count; i++)
            add_constructs_of_field(&reading, i, drafts);
        free(reading.fields.items);
    }
    free(conventions.items);
}

static bool is_first_rejected_at(struct oracle *oracle, const struct draft *draft,
                                 unsigned long n) {
    struct input input = draft->candidate.input;
    return n != NONE && !accepts(oracle, input, n) && accepts(oracle, input, n - 1);
}

/* A draft that is rejected at some n has met a depth limit only if its lengths are really lengths,
 * in the right encoding. That is so if the program accepts long ones in the shallow variant. */
static enum draft_outcome check_nested_lengths(struct oracle *oracle, struct draft *draft) {
    if (!is_valid_draft(oracle, draft))
        return DRAFT_UNUSABLE;
    bool is_rejected = measure_draft(oracle, draft, MODEST_N).ending == REJECTED;
    if (!is_rejected || accepts_variant(oracle, draft, SHALLOW_N))
        return DRAFT_PROMISING;

    /* Small lengths look the same in several encodings, and a wrong one is rejected as soon as a
     * length outgrows one byte. Any other draft may yet be right, in a format that allows no
     * second copy of a record. It gets a row if the count of recursions shows that it is needed. */
    bool has_wrong_encoding = is_first_rejected_at(oracle, draft, draft->outer_widening_n) ||
                              is_first_rejected_at(oracle, draft, draft->widening_n);
    return has_wrong_encoding ? DRAFT_UNUSABLE : DRAFT_FLAT;
}

const struct shape_kind nested_lengths_kind = {
    .list_from_sample = list_nested_lengths, .check = check_nested_lengths, .most_lookalikes = 32};
