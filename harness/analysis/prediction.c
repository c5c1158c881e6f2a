#include "analysis/prediction.h"

#include "analysis/shape.h"

#include <math.h>

enum {
    /* Each run of the approach is this many times the last, from one that is sure to be cheap. */
    APPROACH_FACTOR = 8,
    CHEAP_N = 40000,
    LONGEST_STAIR = 10,
    FEW_ALLOCATIONS = 4,
};

/* Bignum work is about quadratic in n. The cap keeps a noisy time from ruling a run out. */
static const double STEEPEST_TIME_POWER = 2.2;

/* Far past any stack, yet adding it to an n cannot wrap. */
static const double LONGEST_LEAP = 0x1p61;

double likely_slope(double fitted) {
    double likeliest = fitted, least_error = fmin(0.25, fitted / 30);
    for (int levels = 1; levels <= LONGEST_STAIR; levels++) {
        double slope = round(fitted * levels / sizeof(void *)) * sizeof(void *) / levels;
        if (fabs(slope - fitted) < least_error) {
            likeliest = slope;
            least_error = fabs(slope - fitted);
        }
    }
    return likeliest;
}

struct bracket bracket_of(struct evidence evidence, ending_fn *passed, unsigned long first_n,
                          double slope) {
    struct bracket bracket = {.first_n = first_n, .high = NONE, .slope = likely_slope(slope)};
    for (size_t i = 0; i < evidence.count; i++) {
        const struct observation *run = &evidence.items[i];
        if (is_evidence(run->status) && !passed(run->status) && run->n < bracket.high)
            bracket.high = run->n;
    }
    bracket.low = last_that(evidence, passed, bracket.high);
    const struct observation *lower =
        bracket.low ? last_that(evidence, passed, bracket.low->n - bracket.low->n / 4) : NULL;
    if (lower) {
        double levels = (double)(bracket.low->n - lower->n);
        double rise = (double)lower->headroom - (double)bracket.low->headroom;
        if (fabs(rise - bracket.slope * levels) > USUAL_NOISE_BYTES)
            bracket.slope = rise > USUAL_NOISE_BYTES ? rise / levels : 0;
    }
    return bracket;
}

unsigned long predicted_n(const struct bracket *bracket, size_t stack_bytes) {
    double room = (double)(bracket->low ? bracket->low->headroom : stack_bytes);
    unsigned long n = (bracket->low ? bracket->low->n : 0) +
                      (unsigned long)fmin(room / bracket->slope, LONGEST_LEAP);
    return n < LARGEST_N ? n : LARGEST_N;
}

unsigned long approach_n(const struct bracket *bracket, size_t stack_bytes) {
    unsigned long n = predicted_n(bracket, stack_bytes) / APPROACH_FACTOR;
    unsigned long known = bracket->low ? bracket->low->n : 0;
    while (n > CHEAP_N && n / APPROACH_FACTOR > 2 * known)
        n /= APPROACH_FACTOR;
    return n > 2 * known ? n : NONE;
}

/* Most predictions are right, so the neighbour comes first. The others miss by part of a stair or,
 * if the code keeps calling malloc, by up to its noise. After that the stride grows quickly. */
static double stride_after(const struct bracket *bracket, int misses) {
    if (misses < 2)
        return 1;
    double first = 4, noise = USUAL_NOISE_BYTES / 2.0 / bracket->slope;
    if (bracket->low->allocations > FEW_ALLOCATIONS)
        first = noise > LONGEST_STAIR ? noise : 2;
    return fmin(first * pow(4, misses - 2), LONGEST_LEAP);
}

unsigned long closing_n(const struct bracket *bracket, size_t stack_bytes, int *misses) {
    unsigned long lowest = bracket->low ? bracket->low->n + 1 : bracket->first_n;
    unsigned long middle = lowest + (bracket->high - lowest) / 2;
    if (bracket->slope <= 0 || (!bracket->low && bracket->high != NONE))
        return middle;
    unsigned long n = predicted_n(bracket, stack_bytes);
    if (!bracket->low)
        return n > lowest ? n : lowest;
    unsigned long stride = (unsigned long)stride_after(bracket, *misses);
    if (n >= bracket->high) {
        /* Far off, the prediction is of no use: the code has a limit of its own, or is no line. */
        double excess = (double)(n - bracket->high) * bracket->slope;
        if (excess > 2 * USUAL_NOISE_BYTES + 2 * bracket->slope || stride >= bracket->high - middle)
            return middle;
        ++*misses;
        return bracket->high - stride;
    }
    ++*misses;
    if (n < lowest - 1 + stride)
        n = lowest - 1 + stride;
    if (n >= bracket->high)
        return middle;
    return n < LARGEST_N ? n : LARGEST_N;
}

bool can_be_extended(const struct bracket *bracket) {
    return !bracket->low || bracket->slope >= SMALLEST_FRAME_BYTES ||
           (double)bracket->low->peak_stack <=
               1.1 * bracket->slope * (double)bracket->low->n + 2 * USUAL_NOISE_BYTES;
}

bool is_explained(const struct bracket *bracket, struct evidence evidence) {
    const struct observation *low = bracket->low;
    if (!low)
        return true;
    for (const struct observation *run = evidence.items; run < evidence.items + evidence.count;
         run++)
        if (survived(run->status) && run->n < low->n &&
            run->peak_stack > low->peak_stack + USUAL_NOISE_BYTES)
            return false;
    return bracket->slope > 0 && low->headroom <= low->peak_stack &&
           (double)low->headroom <= LONGEST_STAIR * bracket->slope + 2 * USUAL_NOISE_BYTES;
}

double forecast_seconds(struct evidence evidence, unsigned long n) {
    const struct observation *near = last_that(evidence, survived, n);
    if (!near || !near->n)
        return 0;
    const struct observation *far = last_that(evidence, survived, near->n - near->n / 4);
    /* The quickest run is mostly start-up, which does not grow. */
    double start_up = far ? near->seconds : 0, power = 1;
    for (size_t i = 0; i < evidence.count; i++)
        if (survived(evidence.items[i].status))
            start_up = fmin(start_up, evidence.items[i].seconds);
    if (far && far->n && far->seconds > 0 && near->seconds > 0)
        power = log(near->seconds / far->seconds) / log((double)near->n / (double)far->n);
    power = fmax(1, fmin(STEEPEST_TIME_POWER, power));
    return start_up + (near->seconds - start_up) * pow((double)n / (double)near->n, power);
}
