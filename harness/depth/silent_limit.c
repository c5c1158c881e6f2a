/* The plateau is the range of n, up to the largest that completed, over which the recursion has one
 * depth. That depth is exact, so it is compared without any allowance for noise. */
#include "depth/silent_limit.h"

#include "depth/safety.h"

/* The frames that call a parser, such as that of main, are taken to need no more than this. */
enum { OUTER_FRAMES_BYTES = 1024 };

static const char CAUSE[] = "it reports no limit, but its recursion goes no deeper";

static size_t depth_of(const struct observation *run) {
    return program_details_of(run).recursion.depth_bytes;
}

/* Returns the largest n that completed at another depth, or NONE. */
static unsigned long last_n_before_plateau(struct observations runs, size_t plateau_depth) {
    unsigned long last = NONE;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        bool is_later = last == NONE || run->n > last;
        if (completed(run->status) && depth_of(run) != plateau_depth && is_later)
            last = run->n;
    }
    return last;
}

static bool prints_the_same_above(struct observations runs, unsigned long n) {
    uint64_t digest = program_details_of(last_that(runs, completed)).output_digest;
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        if (completed(run->status) && run->n > n && program_details_of(run).output_digest != digest)
            return false;
    }
    return true;
}

/* A program that notices damage on the plateau has read all of its input. It may have changed from
 * recursion to a loop, as Python does when it frees nested lists, and that is no limit. It has one
 * only if its output, which changed with n before, has stopped changing too. `before` is the last n
 * that completed before the plateau. */
static bool has_finished_by_other_means(struct observations runs, unsigned long before) {
    if (!notices_damage_between(runs, before + 1, NO_UPPER_BOUND))
        return false;
    const struct observation *first_on_plateau = first_from(runs, completed, before + 1);
    if (!first_on_plateau)
        return true;
    bool has_output_changed = !prints_the_same_above(runs, before / 2);
    bool has_output_stopped = prints_the_same_above(runs, first_on_plateau->n);
    return !has_output_changed || !has_output_stopped;
}

/* Whether the plateau is long enough to mean something, and deep enough to have been reached by a
 * level for each step of n. A logarithm also stays at one depth for a while. */
static bool shows_plateau(struct observations runs, size_t plateau_depth) {
    unsigned long before = last_n_before_plateau(runs, plateau_depth);
    /* This compares an n with bytes: each level takes at least one byte of stack. */
    if (before == NONE || before > plateau_depth)
        return false;
    unsigned long first_on_plateau = n_of(first_from(runs, completed, before + 1));
    if (first_on_plateau > last_n_that(runs, completed) / 2)
        return false;
    return !has_finished_by_other_means(runs, before);
}

/* Bisects for the first n of the plateau. Returns NONE if some run did not complete. */
static unsigned long find_start_of_plateau(struct search *search, size_t plateau_depth) {
    unsigned long low = last_n_before_plateau(search->findings.runs, plateau_depth);
    unsigned long high = n_of(first_from(search->findings.runs, completed, low + 1));
    while (low + 1 < high) {
        struct observation run = search_run(search, low + (high - low) / 2);
        if (!completed(run.status))
            return NONE;
        if (depth_of(&run) == plateau_depth)
            high = run.n;
        else
            low = run.n;
    }
    return high;
}

static bool has_one_frame_per_level(struct recursion_bottom recursion, unsigned long n) {
    size_t bytes = n * recursion.spacing;
    return bytes <= recursion.depth_bytes && recursion.depth_bytes - bytes <= OUTER_FRAMES_BYTES;
}

/* A recursion of a fixed depth may merely start at some n, as that of a garbage collector does. One
 * that the input drives has gained at least a byte per level on the way to the plateau. */
static bool deepens_up_to(struct search *search, unsigned long n, struct recursion_bottom plateau) {
    struct observation halfway = search_run(search, n / 2);
    struct observation last = search_run(search, n);
    if (!completed(halfway.status) || !completed(last.status))
        return false;
    /* The work that follows a shallow recursion may overwrite all of its frames, unless the program
     * exits from the last one, as it may at its limit. */
    if (depth_of(&last) == 0)
        return has_one_frame_per_level(plateau, n);
    return depth_of(&last) >= depth_of(&halfway) + n / 2;
}

/* The last n that is allowed may go as deep as the first that is not, and several levels may share
 * a frame. But only runs that have met the limit all end their recursion with the same calls. */
static unsigned long first_stopped_n(struct search *search, unsigned long start_of_plateau) {
    unsigned long surely_stopped = start_of_plateau + MOST_LEVELS_PER_FRAME;
    struct observation stopped = search_run(search, surely_stopped);
    uint64_t last_calls = program_details_of(&stopped).recursion.last_calls;
    for (unsigned long n = start_of_plateau; n < surely_stopped; n++) {
        struct observation run = search_run(search, n);
        if (program_details_of(&run).recursion.last_calls == last_calls)
            return n;
    }
    return surely_stopped;
}

/* Like any other limit, this one must hold far past its n. */
static void run_far_past(struct search *search, unsigned long limit) {
    const struct findings *findings = &search->findings;
    unsigned long top = TIMES_PAST_A_REFUSAL * limit;
    if (is_past_ceiling(&findings->bounds, top))
        top = findings->bounds.ceiling;
    if (top > last_n_that(findings->runs, any_ending))
        run_trial_sizes(search, top);
}

static void refuse_from(struct observations runs, unsigned long limit) {
    for (size_t i = 0; i < runs.count; i++) {
        struct observation *run = &runs.items[i];
        if (!completed(run->status) || run->n < limit)
            continue;
        run->status = STATUS_REFUSED;
        run->cause = CAUSE;
        run->of_program.stops_at_one_depth = true;
    }
}

static bool may_be_safe(const struct search *search) {
    return search_is_open(search) && !search_has_overflowed(search);
}

void find_silent_limit(struct search *search) {
    const struct findings *findings = &search->findings;
    const struct observation *last = last_that(findings->runs, completed);
    if (!findings->bounds.has_input || !last || !may_be_safe(search))
        return;
    struct recursion_bottom plateau = program_details_of(last).recursion;
    size_t plateau_depth = plateau.depth_bytes;
    if (!shows_plateau(findings->runs, plateau_depth))
        return;

    unsigned long start = find_start_of_plateau(search, plateau_depth);
    if (start == NONE || start < SMALLEST_LIMIT || !deepens_up_to(search, start - 1, plateau))
        return;
    unsigned long limit = first_stopped_n(search, start);
    run_far_past(search, limit);
    bool has_plateau_held = last_n_before_plateau(findings->runs, plateau_depth) < start;
    if (has_plateau_held && may_be_safe(search))
        refuse_from(findings->runs, limit);
}

bool has_silent_limit(const struct record *record) {
    return same_text(record->cause, CAUSE);
}
