/* Takes each kind of shape through its steps: list the drafts, check them, and try the best. */
#include "program/explore/changing/changing_shapes.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/note.h"
#include "program/explore/changing/shape_kind.h"
#include "program/explore/encoding.h"

#include <stdlib.h>

/* The kinds that are behind the most overflows come first, in case the runs do not last for all.
 * NULL ends the list. */
static const struct shape_kind *const shape_kinds[] = {
    &name_cycle_kind,
    &self_use_kind,
    &nested_lengths_kind,
    &alternation_kind,
    &count_kind,
    &name_chain_kind,
    &indentation_kind,
    &numbered_names_kind,
    &counted_items_kind,
    &number_chain_kind,
    NULL,
};

enum {
    /* Drafts take memory, so a kind lists only one clear construct for each this many runs that the
     * search may make. Any others count as untried. */
    RUNS_PER_CLEAR_CONSTRUCT = 20,
    /* A kind lists at most this many guesses, over all the samples. */
    MOST_GUESSES = 32,
    /* Every draft holds a copy of its sample, so a larger one is left to a thorough search. */
    LARGEST_SAMPLE_BYTES = 64 << 10,
    /* A thorough search multiplies the guesses, the lookalikes and the sample's size by this. */
    THOROUGH_FACTOR = 8,
};

static size_t with_effort(size_t usual, enum effort effort) {
    return effort == EFFORT_THOROUGH ? THOROUGH_FACTOR * usual : usual;
}

/* ---- Listing */

struct source {
    const struct sample *sample;
};

struct sources {
    struct source *items;
    size_t count;
};

static int by_size(const void *left, const void *right) {
    const struct sample *a = ((const struct source *)left)->sample;
    const struct sample *b = ((const struct source *)right)->sample;
    if (a->text.length != b->text.length)
        return count_order(a->text.length, b->text.length);
    return a < b ? -1 : 1;
}

/* A construct is tried in the smallest sample that has it. The caller frees `items`. */
static struct sources sources_among(struct samples samples, enum effort effort) {
    struct sources sources = {0};
    size_t skipped = 0;
    for (size_t i = 0; i < samples.count; i++) {
        const struct sample *sample = &samples.items[i];
        if (sample->trial.ending != ACCEPTED)
            continue;
        bool is_too_large = sample->text.length > with_effort(LARGEST_SAMPLE_BYTES, effort);
        /* Only UTF-16 and UTF-32 have an encoding with a name. They are left out, because an escape
         * writes a digit or a space as one byte, which would spoil such text. */
        if (is_too_large || decode_sample(sample->text).encoding->name)
            skipped++;
        else
            APPEND(sources, (struct source){sample});
    }
    if (skipped > 0 && effort == EFFORT_USUAL)
        note("names, lengths, indentation and larger numbers were not tried in %zu of the samples. "
             "They are tried only in samples of up to %d KiB that are not in UTF-16 or UTF-32",
             skipped, LARGEST_SAMPLE_BYTES >> 10);
    if (sources.count > 0)
        qsort(sources.items, sources.count, sizeof *sources.items, by_size);
    return sources;
}

static struct drafts list_drafts(const struct shape_kind *kind, struct sources sources,
                                 const struct gathered *gathered, enum effort effort) {
    struct allowance allowance = {.clear = gathered->oracle->most_runs / RUNS_PER_CLEAR_CONSTRUCT,
                                  .guesses = with_effort(MOST_GUESSES, effort),
                                  .lookalikes = with_effort(kind->most_lookalikes, effort)};
    struct drafts drafts = {.allowance = allowance, .tied_keywords = gathered->tied_keywords};
    if (kind->list_from_recursions) {
        kind->list_from_recursions(gathered->recursions, &drafts);
        return drafts;
    }
    for (size_t i = 0; i < sources.count; i++) {
        drafts.sample_number = i + 1;
        kind->list_from_sample(sources.items[i].sample, &drafts);
    }
    return drafts;
}

/* ---- Checking */

struct checked_construct {
    enum draft_outcome outcome;
    struct candidate candidate; /* of the last draft that was checked */
};

struct checking {
    struct oracle *oracle;
    const struct shape_kind *kind;
    const struct drafts *drafts;
    struct checked_construct *results; /* one for each construct */
};

static void check_construct(void *context, size_t position) {
    const struct checking *checking = context;
    struct alternatives *alternatives = &checking->drafts->items[position];
    struct checked_construct result = {.outcome = DRAFT_UNUSABLE};
    for (size_t i = 0; i < alternatives->count && result.outcome == DRAFT_UNUSABLE; i++) {
        result.outcome = checking->kind->check(checking->oracle, &alternatives->items[i]);
        result.candidate = alternatives->items[i].candidate;
    }
    checking->results[position] = result;
}

/* Returns the candidates of the promising drafts. The caller frees `items`. */
static struct candidates check_drafts(struct gathered *gathered, const struct shape_kind *kind,
                                      const struct drafts *drafts) {
    struct checking checking = {.oracle = gathered->oracle, .kind = kind, .drafts = drafts};
    checking.results = resize(NULL, drafts->count, sizeof *checking.results);
    struct oracle_tasks tasks = {.perform = check_construct,
                                 .context = &checking,
                                 .count = drafts->count,
                                 .most_runs_each = MOST_ALTERNATIVES * RUNS_TO_CHECK_A_DRAFT};
    size_t checked = perform_within_budget(gathered->oracle, tasks);
    gathered->oracle->untried += drafts->untried + drafts->count - checked;

    struct candidates promising = {0};
    for (size_t i = 0; i < checked; i++) {
        const struct checked_construct *result = &checking.results[i];
        if (result->outcome == DRAFT_PROMISING)
            APPEND(promising, result->candidate);
        else if (result->outcome == DRAFT_FLAT)
            APPEND(gathered->tried, result->candidate.input);
    }
    free(checking.results);
    return promising;
}

void try_changing_shapes(struct gathered *gathered, struct samples samples, enum effort effort) {
    struct sources sources = sources_among(samples, effort);
    for (size_t i = 0; shape_kinds[i]; i++) {
        struct drafts drafts = list_drafts(shape_kinds[i], sources, gathered, effort);
        struct candidates promising = check_drafts(gathered, shape_kinds[i], &drafts);
        try_and_gather(gathered, promising, SHORT_WAIT);
        free(promising.items);
        drafts_free(&drafts);
    }
    free(sources.items);
}
