/* Tries the samples before the search, and accounts for those that overflow after it. */
#include "program/explore/usable_samples.h"

#include "base/memory.h"
#include "base/progress.h"

#include <stdlib.h>

/* A test folder often has invalid files on purpose, so only the first is named. */
struct skipped_samples {
    size_t count;
    const char *first_name, *first_reason;
};

static void skip(struct skipped_samples *skipped, const struct sample *sample, const char *reason) {
    if (skipped->count == 0) {
        skipped->first_name = sample->name;
        skipped->first_reason = reason;
    }
    skipped->count++;
}

static void note_skipped(struct skipped_samples skipped, size_t sample_count) {
    if (skipped.count == 1)
        note("skipped %s: %s", skipped.first_name, skipped.first_reason);
    else if (skipped.count > 1)
        note("skipped %s of %s samples, such as %s: %s", count_text(skipped.count),
             count_text(sample_count), skipped.first_name, skipped.first_reason);
}

static struct record blank_record_of(const struct sample *sample,
                                     const struct program_oracle *oracle) {
    struct record record = record_new(oracle->program.name, MEASURE_THRESHOLD, STATUS_OK);
    record.name.shape = shape_parse((struct shape_spelling){.sample = sample->name});
    record.stack_limit_bytes = oracle->limits.stack_bytes;
    return record;
}

static void keep(struct usable_samples *usable, const struct sample *sample,
                 const struct record *record) {
    usable->overflows[usable->samples.count] = *record;
    APPEND(usable->samples, *sample);
    if (sample->trial.ending == ACCEPTED && sample->trial.peak > usable->highest_peak)
        usable->highest_peak = sample->trial.peak;
}

/* The shape behind such a sample may take long to find, or never be found. */
static void announce_if_overflowing(struct oracle *oracle, const struct sample *sample,
                                    const struct record *record) {
    if (sample->trial.ending != OVERFLOWED || !oracle->on_overflow)
        return;
    oracle->on_overflow(oracle, (struct input){.shape = record->name.shape, .sample = sample},
                        &sample->trial.cycle);
}

struct usable_samples try_samples(struct program_oracle *oracle, struct samples given) {
    struct usable_samples usable = {0};
    usable.overflows = resize(NULL, given.count, sizeof *usable.overflows);
    struct skipped_samples skipped = {0};
    for (size_t i = 0; i < given.count && !oracle->problem; i++) {
        struct sample *sample = &given.items[i];
        progress_say_left(
            permanent_text("%zu of %zu samples are still to be run", given.count - i, given.count));
        struct record record = blank_record_of(sample, oracle);
        const char *failure = "it is empty";
        if (sample->text.length > 0)
            failure = try_sample(oracle, sample, &record);

        if (!failure) {
            keep(&usable, sample, &record);
            announce_if_overflowing(&oracle->oracle, sample, &record);
        } else if (is_fault(record.status)) {
            APPEND(usable.faults, record);
        } else if (!oracle->problem) {
            skip(&skipped, sample, failure);
        }
    }
    progress_say_left(NULL);
    note_skipped(skipped, given.count);
    return usable;
}

void usable_samples_free(struct usable_samples *usable) {
    free(usable->overflows);
    free(usable->samples.items);
    free(usable->faults.items);
}

/* Whether a listed shape overflows the same stack as the sample did, by the same recursion. */
static bool is_explained(const struct sample *sample, const struct exploration *result) {
    if (!sample->has_shape)
        return false;
    for (size_t i = 0; i < result->queries.count; i++) {
        /* A shape that could not be run has no record. */
        struct records records = result->answers[i].records;
        if (records.count == 0)
            continue;
        /* The first record is for the first stack, on which the sample was run. */
        const struct threshold *threshold = &records.items[0].threshold;
        struct sites sites = sites_in(threshold->cycle);
        if (threshold->verdict == VERDICT_OVERFLOWS && sites_overlap(&sites, &sample->trial.cycle))
            return true;
    }
    return false;
}

void report_crashes(const struct usable_samples *usable, struct exploration *result) {
    for (size_t i = 0; i < usable->faults.count; i++) {
        note("%s crashes the program as it is", shape_sample(usable->faults.items[i].name.shape));
        APPEND(result->crashes, usable->faults.items[i]);
    }
    for (size_t i = 0; i < usable->samples.count; i++) {
        const struct sample *sample = &usable->samples.items[i];
        if (sample->trial.ending != OVERFLOWED)
            continue;
        if (is_explained(sample, result)) {
            note("%s overflows by itself, and a shape that causes the same overflow is listed",
                 sample->name);
        } else {
            note("%s overflows by itself, and no shape that causes the same overflow was found",
                 sample->name);
            APPEND(result->crashes, usable->overflows[i]);
        }
    }
}
