/* Makes the single runs of an attempt. */
#include "program/explore/attempt.h"

bool has_overflowed(const struct attempt *attempt) {
    return attempt->found.depth == UNLIMITED;
}

size_t usual_peak(const struct attempt *attempt) {
    const struct trial *trial = &attempt->found.candidate.input.sample->trial;
    return trial->ending == ACCEPTED ? trial->peak : attempt->oracle->least_peak;
}

static bool is_above_start_up(const struct attempt *attempt, size_t peak) {
    return peak > attempt->oracle->least_peak + NOISE_BYTES;
}

struct trial run_at(struct attempt *attempt, unsigned long n) {
    struct recursion *found = &attempt->found;
    struct trial_request request = {.n = n, .patience = attempt->patience};
    struct trial trial = measure(attempt->oracle, found->candidate.input, request);
    if (trial.ending == OVERFLOWED) {
        found->depth = UNLIMITED;
        found->peak_n = n;
        if (trial.cycle.count > 0)
            found->cycle = trial.cycle;
    } else if (trial.ending != UNFINISHED && trial.peak > found->peak) {
        found->peak = trial.peak;
        found->peak_n = n;
    }
    if (trial.ending == REJECTED && n < attempt->stopped_n)
        attempt->stopped_n = n;
    if (trial.ending == REJECTED && n < attempt->rejected_n)
        attempt->rejected_n = n;
    if (trial.has_gone_wrong)
        found->has_gone_wrong = true;
    return trial;
}

/* The frames that are left when a program exits have been overwritten on the way back. So the input
 * is run again on a stack that ends just short of its peak, and is unwound at the fault. */
struct sites cycle_at(const struct attempt *attempt, unsigned long n, size_t peak) {
    if (!is_above_start_up(attempt, peak))
        return (struct sites){0};
    struct trial_request request = {.n = n, .below_peak = peak, .patience = attempt->patience};
    return measure(attempt->oracle, attempt->found.candidate.input, request).cycle;
}
