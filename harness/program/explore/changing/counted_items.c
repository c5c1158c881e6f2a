/* A count and that many items. A program that checks the count rejects a larger number alone, and
 * ignores or rejects more items alone. So both grow together. At n = 3:
 *
 *     the sample   2        the input   3
 *                  a                    a
 *                  b                    a
 *                                       a
 *
 * The count must be the only number before the items. Another might be a capacity, which would make
 * the program seem to have a depth limit. */
#include "base/limits.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_text.h"

/* Items are lines or words, and these are the bytes that end each sort. */
static const char *const item_ends[] = {"\r\n", " \t\r\n"};

struct items {
    size_t count;
    struct range first; /* with the separator before it */
    size_t end;         /* of the last */
};

/* Returns the items from the one after that which holds `start` to the end of the text. */
static struct items items_after(struct bytes text, size_t start, const char *ends) {
    struct items items = {0};
    size_t previous_end = start;
    for (size_t i = start; i < text.length; i++) {
        if (is_one_of(text.data[i], ends))
            continue;
        bool ends_item = i + 1 == text.length || is_one_of(text.data[i + 1], ends);
        if (!ends_item)
            continue;
        if (items.count == 1)
            items.first = (struct range){previous_end, i + 1};
        previous_end = i + 1;
        items.count++;
    }
    /* The first was the one that holds `start`. */
    items.count--;
    items.end = previous_end;
    return items;
}

static struct draft draft_with_items(const struct sample *sample, struct range count,
                                     struct items items) {
    const char *header = permanent_text("%s\\{n}%s", spell_range(sample, 0, count.start),
                                        spell_range(sample, count.end, items.first.start));
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = header,
                  [OPEN] = spell_range(sample, items.first.start, items.first.end),
                  [SUFFIX] = spell_range(sample, items.end, sample->text.length)}};
    struct draft draft = draft_of(sample, spelling);

    /* The variant has a count and no items. */
    spelling.parts[OPEN] = NULL;
    draft.variant = shape_parse(spelling);
    return draft;
}

static void list_counted_items(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    struct number count = next_number(text, (struct range){0, text.length});
    if (has_control_bytes(text) || count.value == 0 || count.value == NONE)
        return;
    for (size_t i = 0; i < COUNT_OF(item_ends); i++) {
        struct items items = items_after(text, count.range.start, item_ends[i]);
        if (items.count != count.value)
            continue;
        struct range rest_of_header = {count.range.end, items.first.start};
        if (next_number(text, rest_of_header).value != NONE)
            continue;
        struct construct construct = {.outline = setting_of(text, count.range),
                                      .detail = hash_of_range(text, items.first)};
        if (begin_construct(drafts, construct))
            add_draft(drafts, draft_with_items(sample, count.range, items));
        return;
    }
}

const struct shape_kind counted_items_kind = {
    .list_from_sample = list_counted_items, .check = check_before_long_input, .most_lookalikes = 4};
