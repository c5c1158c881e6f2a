/* Tries the samples before the search, and accounts for those that overflow after it. */
#include "program/explore/usable_samples.h"

#include "base/memory.h"

#include <stdlib.h>

struct usable_samples try_samples(struct program_oracle *oracle, struct samples given) {
    struct usable_samples usable = {0};
    usable.overflows = resize(NULL, given.count, sizeof *usable.overflows);
    for (size_t i = 0; i < given.count && !oracle->problem; i++) {
        struct sample *sample = &given.items[i];
        const char *failure = try_sample(oracle, sample, &usable.overflows[usable.samples.count]);
        if (!failure)
            APPEND(usable.samples, *sample);
        else if (!oracle->problem)
            note("skipped %s: %s", sample->name, failure);
    }
    return usable;
}

void usable_samples_free(struct usable_samples *usable) {
    free(usable->overflows);
    free(usable->samples.items);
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
    for (size_t i = 0; i < usable->samples.count; i++) {
        const struct sample *sample = &usable->samples.items[i];
        if (sample->trial.ending != OVERFLOWED)
            continue;
        if (is_explained(sample, result)) {
            note("%s overflows by itself, and the shape behind it is listed", sample->name);
        } else {
            note("%s overflows by itself, and no shape that repeats it was found", sample->name);
            APPEND(result->crashes, usable->overflows[i]);
        }
    }
}
