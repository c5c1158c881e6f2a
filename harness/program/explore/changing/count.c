/* A count. From `a{4}` it makes `a{n}`, for a program whose depth a number sets. */
#include "base/limits.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_text.h"

#include <sys/param.h>

/* The shape's row shows its middle, which has up to this much of the line on each side of n. */
enum { SHOWN_BYTES = 20 };

/* A program may check that a count is in range before it recurses, so smaller ones are tried when
 * a large one is rejected. */
static const unsigned long counts_to_try[] = {DEEP_N, 1000, 250, 50};

static void add_count(const struct sample *sample, struct range number, struct drafts *drafts) {
    struct line line = line_at(sample->text, number.start);
    size_t start = number.start - MIN(number.start - line.start, SHOWN_BYTES);
    size_t end = MIN(line.end, number.end + SHOWN_BYTES);
    const char *middle = permanent_text("%s\\{n}%s", spell_range(sample, start, number.start),
                                        spell_range(sample, number.end, end));
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = spell_range(sample, 0, start),
                  [MIDDLE] = middle,
                  [SUFFIX] = spell_range(sample, end, sample->text.length)}};
    add_draft(drafts, draft_of(sample, spelling));
}

static void list_counts(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    if (has_control_bytes(text))
        return;
    struct number number = next_number(text, (struct range){0, text.length});
    while (number.value != NONE) {
        struct range key = word_before(text, number.range.start);
        struct construct construct = {.outline = setting_of(text, number.range),
                                      .detail = hash_of_range(text, key)};
        if (begin_construct(drafts, construct))
            add_count(sample, number.range, drafts);
        number = next_number(text, (struct range){number.range.end, text.length});
    }
}

/* Most numbers are only values, and a large one may take all the time or memory. So a count is
 * promising only if the stack is seen to grow with it, by a byte or more for each unit. */
static enum draft_outcome check_count(struct oracle *oracle, struct draft *draft) {
    bool has_timed_out = false;
    for (size_t i = 0; i < COUNT_OF(counts_to_try); i++) {
        unsigned long n = counts_to_try[i];
        struct trial trial = measure_draft(oracle, draft, n);
        if (shows_growth(draft, &trial, NOISE_BYTES + n) && trial.ending != REJECTED)
            return DRAFT_PROMISING;
        if (trial.ending == ACCEPTED)
            return DRAFT_FLAT;
        /* A run that times out is costly, so a second one ends the check. After the first, the full
         * trial is given the next smaller count, or it would time out too. */
        if (trial.ending == UNFINISHED && has_timed_out)
            break;
        if (trial.ending == UNFINISHED) {
            has_timed_out = true;
            draft->candidate.n = counts_to_try[MIN(i + 1, COUNT_OF(counts_to_try) - 1)];
        }
    }
    return DRAFT_UNUSABLE;
}

/* In a file of settings, only its key tells which number is a count. Each costs about one run. */
const struct shape_kind count_kind = {
    .list_from_sample = list_counts, .check = check_count, .most_lookalikes = 64};
