/* Checks a draft in a few short runs. */
#include "program/explore/changing/checks.h"

bool is_valid_draft(struct oracle *oracle, const struct draft *draft) {
    return accepts(oracle, draft->candidate.input, SHALLOW_N);
}

struct trial measure_draft(struct oracle *oracle, const struct draft *draft, unsigned long n) {
    return measure(oracle, draft->candidate.input, (struct trial_request){.n = n});
}

bool shows_growth(const struct draft *draft, const struct trial *trial, size_t least_bytes) {
    if (trial->ending == UNFINISHED)
        return false;
    return trial->ending == OVERFLOWED || trial->peak > draft->known_peak + least_bytes;
}

bool accepts_variant(struct oracle *oracle, const struct draft *draft, unsigned long n) {
    struct input variant = {.shape = draft->variant, .sample = draft->candidate.input.sample};
    return accepts(oracle, variant, n);
}

enum draft_outcome check_before_long_input(struct oracle *oracle, struct draft *draft) {
    struct trial trial = measure_draft(oracle, draft, MODEST_N);
    if (trial.ending != ACCEPTED || shows_growth(draft, &trial, NOISE_BYTES)) {
        draft->candidate.n = MODEST_N;
        return is_valid_draft(oracle, draft) ? DRAFT_PROMISING : DRAFT_UNUSABLE;
    }
    /* The recursion may still be hidden under the program's start-up, or on a runtime's own stack.
     * That is worth a long input only if the program is known to follow the construct. */
    return accepts_variant(oracle, draft, 1) ? DRAFT_FLAT : DRAFT_PROMISING;
}
