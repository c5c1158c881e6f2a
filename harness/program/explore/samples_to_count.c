#include "program/explore/samples_to_count.h"

#include "base/limits.h"
#include "base/memory.h"

#include <stdlib.h>

struct choice {
    struct samples samples;
    bool *is_chosen; /* one for each sample */
};

static bool is_waiting(const struct choice *choice, size_t position) {
    return choice->samples.items[position].trial.ending == ACCEPTED && !choice->is_chosen[position];
}

static bool has_new_peak(const struct choice *choice, const struct sample *sample) {
    for (size_t i = 0; i < choice->samples.count; i++)
        if (choice->is_chosen[i] && choice->samples.items[i].trial.peak == sample->trial.peak)
            return false;
    return true;
}

/* Returns the position of the best sample that is not yet chosen, or NONE if there is none. */
static size_t next_best(const struct choice *choice) {
    const struct sample *samples = choice->samples.items;
    size_t deepest_new = NONE;
    size_t longest = NONE;
    for (size_t i = 0; i < choice->samples.count; i++) {
        if (!is_waiting(choice, i))
            continue;
        if (longest == NONE || samples[i].text.length > samples[longest].text.length)
            longest = i;
        bool is_deeper =
            deepest_new == NONE || samples[i].trial.peak > samples[deepest_new].trial.peak;
        if (is_deeper && has_new_peak(choice, &samples[i]))
            deepest_new = i;
    }
    return deepest_new != NONE ? deepest_new : longest;
}

struct chosen_samples choose_samples_to_count(struct samples samples, size_t most_others) {
    struct choice choice = {.samples = samples,
                            .is_chosen = resize(NULL, samples.count, sizeof *choice.is_chosen)};
    for (size_t i = 0; i < samples.count; i++)
        choice.is_chosen[i] =
            samples.items[i].trial.ending == ACCEPTED && samples.items[i].adds_construct;
    for (size_t others = 0; others < most_others; others++) {
        size_t next = next_best(&choice);
        if (next == NONE)
            break;
        choice.is_chosen[next] = true;
    }

    struct chosen_samples chosen = {0};
    for (size_t i = 0; i < samples.count; i++) {
        if (choice.is_chosen[i])
            APPEND(chosen.samples, samples.items[i]);
        else if (is_waiting(&choice, i))
            chosen.left_out++;
    }
    free(choice.is_chosen);
    return chosen;
}
