#include "depth/bracket.h"

#include <math.h>

/* Far past any stack, yet adding it to an n cannot wrap. */
static const double LONGEST_LEAP = 0x1p61;

struct bracket bracket_of(struct observations runs, struct pass_condition condition) {
    struct bracket bracket = {.high = NONE};
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (is_evidence(run->status) && run->n >= condition.from_n && run->n < bracket.high &&
            (!condition.ended(run->status) || run->peak_stack < condition.least_peak))
            bracket.high = run->n;
    bracket.low = last_that(runs, condition.ended, bracket.high);
    bracket.lowest = bracket.low ? bracket.low->n + 1 : condition.from_n;
    return bracket;
}

unsigned long end_of_line(struct line_fit line, unsigned long n, double room) {
    return (unsigned long)fmin(fmax(0, (double)n + floor(room / line.slope + 1e-6)), LONGEST_LEAP);
}

unsigned long next_in_bracket(struct bracket bracket, struct line_fit line, int *misses) {
    unsigned long middle = bracket.lowest + (bracket.high - bracket.lowest) / 2;
    if (!line.holds || !bracket.low)
        return middle;
    /* Aim to fit, since only such a run tells how much room is left. Once that is less than a
     * stair, aim for the end of the stair. */
    double room = (double)bracket.low->headroom;
    bool is_near = room <= line.above + line.below;
    unsigned long n = end_of_line(line, bracket.low->n, is_near ? line.below : room - line.above);
    /* The code has stopped far short of the stack's end, at a limit of its own. */
    if (n > bracket.high &&
        (double)(n - bracket.high) > MOST_LEVELS_PER_FRAME + FALL_BYTES / line.slope)
        return middle;
    /* Most guesses are right, so the neighbour is tried next. After that the stride grows. */
    unsigned long stride = *misses < 3 ? 1 : 1UL << (*misses < 60 ? *misses - 2 : 58);
    ++*misses;
    if (n >= bracket.high)
        return stride < bracket.high - middle ? bracket.high - stride : middle;
    if (n >= bracket.low->n + stride)
        return n;
    return bracket.low->n + stride < middle ? bracket.low->n + stride : middle;
}
