#include "measure/growth.h"

#include "base/fail.h"

#include <string.h>

const char *const growth_class_names[] = {"constant", "logarithmic", "linear"};

/* Inlining makes growth a staircase. The long spans are multiples of 5040, which every step of up
 * to ten levels divides, so the slope over them is exact. */
static const unsigned long ladder[] = {2, 4, 6, 12, 24, 120, 840, 5880, 46200, 368760};

enum {
    USUAL_TOP = 5880,
    /* GMP's scratch also grows in line with n for a while, but more gently than a frame a level,
     * and it stops well short of this peak. */
    SMALLEST_FRAME = 8,
    PAST_ANY_SCRATCH = 512 * 1024,
    DEEP_ENOUGH = 2 * 1024 * 1024,
    /* Two paths through one library call can differ by this much. */
    JITTER_BYTES = 48,
    DEEPEST_DETOUR = 1024,
};

/* Equal slopes mean linear; a logarithm's falls to a half or less from one span to the next. */
static const double STEADY_SLOPE = 0.6;

static double slope_up_to(const double *peaks, size_t rung) {
    return (peaks[rung] - peaks[rung - 1]) / (double)(ladder[rung] - ladder[rung - 1]);
}

static enum growth_class classify(const double *peaks, size_t top) {
    size_t bottom = top > 3 ? top - 3 : 0, rises = 0;
    if (peaks[top] - peaks[bottom] <= JITTER_BYTES)
        return GROWTH_CONSTANT;
    double slope = slope_up_to(peaks, top);
    if (slope > 0 && (top < 2 || slope >= STEADY_SLOPE * slope_up_to(peaks, top - 1)))
        return GROWTH_LINEAR;
    for (size_t rung = bottom + 1; rung <= top; rung++)
        rises += peaks[rung] > peaks[rung - 1];
    /* A lone rise, or small ones that stop, are paths first taken at some n, such as a realloc. */
    bool goes_on = slope > 0 || peaks[top] - peaks[bottom] > DEEPEST_DETOUR;
    return rises > 1 && goes_on ? GROWTH_LOGARITHMIC : GROWTH_CONSTANT;
}

static bool is_clear(const double *peaks, size_t top, unsigned long usual_n) {
    if (peaks[top] > DEEP_ENOUGH && peaks[top] > 1.5 * peaks[top - 1])
        return true;
    if (ladder[top] < USUAL_TOP)
        return false;
    enum growth_class kind = classify(peaks, top);
    if (kind != GROWTH_LINEAR)
        return kind == GROWTH_LOGARITHMIC || ladder[top + 1] > usual_n;
    double slope = slope_up_to(peaks, top);
    bool sudden = STEADY_SLOPE * slope > slope_up_to(peaks, top - 1);
    return !sudden && (slope >= SMALLEST_FRAME || peaks[top] - peaks[0] > PAST_ANY_SCRATCH);
}

struct growth growth_fit(probe_fn *probe, void *context, unsigned long usual_n,
                         unsigned long largest_n) {
    /* No use to the fit, but base cases are where values go wrong. */
    for (unsigned long n = 0; n < ladder[0]; n++) {
        struct outcome outcome = probe(context, n);
        if (is_fault(outcome.status) || outcome.status == RUN_TIMEOUT)
            return (struct growth){.failure = outcome, .failed_at = n};
    }
    double peaks[COUNT_OF(ladder)];
    size_t count = 0;
    while (count < 2 || (count < COUNT_OF(ladder) && ladder[count] <= largest_n &&
                         !is_clear(peaks, count - 1, usual_n))) {
        struct outcome outcome = probe(context, ladder[count]);
        if (is_fault(outcome.status) || (outcome.status != RUN_OK && count < 2))
            return (struct growth){.failure = outcome, .failed_at = ladder[count]};
        if (outcome.status == RUN_STACK_OVERFLOW && classify(peaks, count - 1) != GROWTH_LINEAR)
            /* Nothing so far explains that overflow, so no class would be true. */
            return (struct growth){.failure = outcome, .failed_at = ladder[count]};
        if (outcome.status != RUN_OK)
            break;
        peaks[count++] = (double)outcome.peak_stack;
    }
    size_t top = count - 1;
    struct growth growth = {
        .kind = classify(peaks, top), .from_n = ladder[top - 1], .to_n = ladder[top]};
    if (growth.kind != GROWTH_CONSTANT && slope_up_to(peaks, top) > 0)
        growth.bytes_per_level = slope_up_to(peaks, top);
    growth.accelerating = growth.kind == GROWTH_LINEAR && top > 1 &&
                          slope_up_to(peaks, top - 1) > 0 &&
                          growth.bytes_per_level > 3 * slope_up_to(peaks, top - 1);
    return growth;
}

enum growth_class growth_class_named(const char *name) {
    enum growth_class kind = 0;
    while (kind < GROWTH_CLASSES && strcmp(growth_class_names[kind], name) != 0)
        kind++;
    return kind;
}
