/* Narrows a bracket by secant steps where the stack follows a line, and otherwise by bisection. */
#include "depth/bracket.h"

enum {
    /* A prediction is usually right to within one n, so the first few may move by as little. */
    TRUSTED_GUESSES = 3,
    /* A stride of 2 to this power can still be added to any n without wrapping. */
    MOST_DOUBLINGS = 58,
};

static bool passes(const struct observation *run, struct pass_condition condition) {
    return condition.ended(run->status) && run->peak_stack >= condition.least_peak;
}

struct bracket bracket_of(struct observations runs, struct pass_condition condition) {
    struct bracket bracket = {.high = NONE};
    for (size_t i = 0; i < runs.count; i++) {
        const struct observation *run = &runs.items[i];
        bool counts = is_evidence(run->status) && run->n >= condition.from_n;
        if (counts && !passes(run, condition) && run->n < bracket.high)
            bracket.high = run->n;
    }
    bracket.low = last_below(runs, condition.ended, bracket.high);
    bracket.lowest = bracket.low ? bracket.low->n + 1 : condition.from_n;
    return bracket;
}

/* The prediction aims at an n that still fits, since only such a run tells how much room is left.
 * Once the room is less than one step of the stack, it aims at the last n of the present step. */
static unsigned long predicted_end(const struct observation *low, struct line_fit line) {
    double room = (double)low->headroom;
    double step_bytes = line.above + line.below;
    if (room <= step_bytes)
        return end_of_line(line, low->n, line.below);
    return end_of_line(line, low->n, room - line.above);
}

/* Code that fails far short of the predicted end has met a limit of its own. The line says nothing
 * about where that limit is. */
static bool fails_far_short_of(unsigned long predicted, struct bracket bracket,
                               struct line_fit line) {
    double error_in_levels = MOST_LEVELS_PER_FRAME + FALL_BYTES / line.slope;
    return predicted > bracket.high && (double)(predicted - bracket.high) > error_in_levels;
}

/* The stride is the least distance to move from an end of the bracket. It doubles with each further
 * guess, so that a line that keeps missing cannot make the search crawl. */
static unsigned long stride_after(int guesses) {
    if (guesses < TRUSTED_GUESSES)
        return 1;
    int doublings = guesses - TRUSTED_GUESSES + 1;
    if (doublings > MOST_DOUBLINGS)
        doublings = MOST_DOUBLINGS;
    return 1UL << doublings;
}

unsigned long next_in_bracket(struct bracket bracket, struct line_fit line, int *guesses) {
    unsigned long middle = bracket.lowest + (bracket.high - bracket.lowest) / 2;
    if (!line.holds || !bracket.low)
        return middle;
    unsigned long predicted = predicted_end(bracket.low, line);
    if (fails_far_short_of(predicted, bracket, line))
        return middle;

    unsigned long stride = stride_after(*guesses);
    *guesses += 1;
    /* A prediction at either end is moved inwards by the stride, but never past the middle. */
    if (predicted >= bracket.high)
        return stride < bracket.high - middle ? bracket.high - stride : middle;
    unsigned long nearest = bracket.low->n + stride;
    if (predicted < nearest)
        return nearest < middle ? nearest : middle;
    return predicted;
}
