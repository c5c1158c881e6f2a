/* The rules for a safe verdict. Most n are never run, so each rule closes one way in which an n
 * that was not run could overflow although all those that were run did not. */
#include "depth/safety.h"

#include "depth/trial_sizes.h"

/* Runs up to a shape's ceiling will do, if that is this many times as far as a refusal. */
enum { TIMES_PAST_AT_A_CEILING = 2 };

/* A refusal holds once the runs have gone well past it, and the refused runs take no more stack as
 * n grows. */
static bool refusal_holds(const struct findings *findings, unsigned long refuses_at) {
    struct observations runs = findings->runs;
    unsigned long tried_to = last_n_that(runs, any_ending);
    bool is_at_ceiling = is_past_ceiling(&findings->bounds, tried_to + 1);
    unsigned long times = is_at_ceiling ? TIMES_PAST_AT_A_CEILING : TIMES_PAST_A_REFUSAL;
    if (tried_to / times < refuses_at)
        return false;
    return !curve_of(runs, survived, refuses_at, NO_UPPER_BOUND).is_rising;
}

bool must_go_further(const struct findings *findings) {
    unsigned long refuses_at = first_n_that(findings->runs, refused);
    if (refuses_at != NONE)
        return !refusal_holds(findings, refuses_at);
    if (findings->bounds.is_fixed)
        return false;
    if (findings->bounds.hides_growth)
        return true;
    if (curve_of_low_noise_runs(findings->low_noise_runs).is_rising)
        return true;
    if (curve_of_recursion(findings->runs).kind >= GROWTH_SUBLINEAR)
        return true;
    /* A growing stack is followed until it overflows. A logarithm would never get there, and other
     * slow growth is followed only as far as its author's range. */
    struct curve curve = curve_below(findings, NO_UPPER_BOUND);
    bool is_slow = curve.kind == GROWTH_LOGARITHMIC ||
                   (curve.kind == GROWTH_SUBLINEAR && findings->bounds.has_range);
    return curve.is_rising && !is_slow;
}

/* Whether a run survived with more than half of a stack in use. */
static bool survived_over_half(const struct observation *run) {
    return survived(run->status) && fills_half(run);
}

/* A program has several stacks, and the fall of one can lie hidden under the peak of another. The
 * fall still shows if a run filled half of a stack, and one at twice its n or more did not. */
static bool has_hidden_fall(struct observations runs, unsigned long top) {
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (run->n > top || !survived_over_half(run))
            continue;
        const struct observation *later = first_from(runs, any_ending, 2 * run->n);
        if (later && later->status == run->status && !fills_half(later))
            return true;
    }
    return false;
}

/* Returns 0 if no run up to `top` filled half of a stack. */
static size_t highest_peak_over_half(struct observations runs, unsigned long top) {
    size_t highest = 0;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (run->n <= top && survived_over_half(run) && run->peak_stack > highest)
            highest = run->peak_stack;
    }
    return highest;
}

/* Says why an n between the runs up to `top` may take more stack than they did, or returns NULL.
 * Completions and refusals are two curves, since a refusal may well take less stack. */
static const char *why_irregular(struct observations runs, unsigned long top) {
    struct curve completions = curve_of(runs, completed, FROM_ZERO, top + 1);
    struct curve refusals = curve_of(runs, refused, FROM_ZERO, top + 1);
    if (completions.spike != NONE)
        return spike_text(runs, completions.spike);
    if (refusals.spike != NONE)
        return spike_text(runs, refusals.spike);

    /* If stack use goes up and down as n grows, its highest value must be under half the stack,
     * because a higher peak may lie between two runs. */
    bool fell = completions.fell || refusals.fell || has_hidden_fall(runs, top);
    size_t highest = highest_peak_over_half(runs, top);
    if (!fell || highest == 0)
        return NULL;
    return permanent_text("its stack rises and falls with n, up to %s, so an n that "
                          "was not tried may overflow",
                          size_text((double)highest));
}

/* Says why the runs up to `top` do not speak for every n up to there, or returns NULL. */
static const char *doubt_up_to(const struct findings *findings, unsigned long top) {
    const struct observation *doubted = first_doubted(findings->runs, top);
    if (doubted)
        return doubted->doubt;
    if (next_trial_size(findings->runs, findings->bounds.first_n, top) != NONE)
        return "the runs did not cover the whole range of n";
    return why_irregular(findings->runs, top);
}

bool notices_damage_between(struct observations runs, unsigned long low, unsigned long high) {
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (program_details_of(run).notices_damage && run->n >= low && run->n <= high)
            return true;
    }
    return false;
}

static bool grows_up_to(struct observations runs, unsigned long n) {
    return curve_of(runs, completed, FROM_ZERO, n + 1).kind >= GROWTH_SUBLINEAR;
}

/* A program that skips its input fits on any stack. The input is known to have been read if the
 * stack grew with n for a while, or if the program notices damage to it. */
static bool input_counted(struct observations runs) {
    for (size_t i = 0; i < runs.count; i++)
        if (grows_up_to(runs, runs.items[i].n))
            return true;
    return notices_damage_between(runs, FROM_ZERO, NO_UPPER_BOUND);
}

static const char *lack_of_room(struct observations runs) {
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (survived(run->status) && run->least_room < ROOM_NEEDED_BYTES)
            return permanent_text(
                "at n = %s it leaves %s of stack, and a signal, the dynamic loader or a larger "
                "environment needs %s. Lower its limit, or give it more stack",
                count_text(run->n), size_text((double)run->least_room),
                size_text(ROOM_NEEDED_BYTES));
    }
    return NULL;
}

const char *why_not_safe(const struct findings *findings) {
    struct observations runs = findings->runs;
    /* A doubt about a run is reported in preference to an early end, which it may have caused. */
    if (!first_doubted(runs, NO_UPPER_BOUND)) {
        const char *early_end = why_cut_short(findings);
        if (early_end)
            return early_end;
    }

    /* A verdict names the largest n that was run, so it must hold all the way to that. */
    unsigned long tried_to = last_n_that(runs, any_ending);
    unsigned long top = findings->bounds.max_n;
    if (tried_to != NONE && tried_to > top)
        top = tried_to;
    const char *doubt = doubt_up_to(findings, top);
    if (doubt)
        return doubt;

    if (must_go_further(findings))
        return permanent_text("its stack is still growing at n = %s", count_text(tried_to));
    if (surely_completes_at(runs) == NONE)
        return "it refuses even the smallest n";
    if (findings->bounds.has_input && !first_that(runs, refused) && !input_counted(runs))
        return "its stack never grew, and it ends the same way when its input is damaged, so it "
               "may reject or skip all of that input. Check the shape and --exit, or make it "
               "report bad input";
    return lack_of_room(runs);
}

/* The run at n must have completed. Where several levels share a frame, the last level before n may
 * add nothing, so a rise just after n counts too. */
static bool is_growing_at(const struct findings *findings, unsigned long n) {
    const struct observation *refusal = first_that(findings->runs, refused);
    if (refusal && program_details_of(refusal).stops_at_one_depth)
        return n < refusal->n;
    if (!grows_up_to(findings->runs, n))
        return false;
    const struct observation *before = last_below(findings->runs, completed, n);
    const struct observation *at = first_from(findings->runs, completed, n);
    const struct observation *after = &findings->past_at_least;
    return before->peak_stack < at->peak_stack || overflowed(after->status) ||
           after->peak_stack > at->peak_stack;
}

const char *shortfall_from(const struct findings *findings, unsigned long n) {
    struct observations runs = findings->runs;
    const struct observation *first_too_deep = first_that(runs, too_deep);
    const struct observation *obstacle = first_failure(runs);
    if (n_of(first_too_deep) < n_of(obstacle))
        obstacle = first_too_deep;
    if (obstacle && obstacle->n <= n)
        return permanent_text("got %s at n = %s", status_names[obstacle->status],
                              count_text(obstacle->n));
    if (boundary_moves(runs) && n > n_of(first_too_deep) / 2)
        return "the n at which it fails varies between runs, and is too close to that n";

    const char *doubt = doubt_up_to(findings, n);
    if (doubt)
        return doubt;
    if (findings->bounds.has_input && !notices_damage_between(runs, n, n) &&
        !is_growing_at(findings, n))
        return "nothing shows that it read that deep: its stack is not growing there, and it ends "
               "the same way when the input is damaged";
    return NULL;
}
