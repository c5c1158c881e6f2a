/* Turns the findings of a search into a growth record. The runs that completed propose a class, the
 * low-noise runs may correct it, and the runs that did not complete may take it away. */
#include "depth/growth_class.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Below this n, a line can rise by less than noise, and its steps can look like a curve. */
    SHORT_CURVE_N = 256,
    /* A trial size at most doubles n. So a stack that is no worse than linear had about half of its
     * room left one trial size before it overflowed. This allows three quarters. */
    MOST_ROOM_PER_BYTE_USED = 3,
    SLOPE_DECIMALS = 3,
};

/* Whether the stack rose in a line, and then stayed at its highest. Some run must have completed.
 */
static bool levels_off(struct observations runs) {
    struct points points = peaks_of(runs, completed, FROM_ZERO, NO_UPPER_BOUND);
    unsigned long last_peak = points.items[points.count - 1].peak;
    size_t first_flat = 0;
    while (points.items[first_flat].peak + NOISE_BYTES < last_peak)
        first_flat++;
    unsigned long flat_from_n = points.items[first_flat].n;
    free(points.items);
    return is_a_recursion(curve_of(runs, completed, FROM_ZERO, flat_from_n).line);
}

/* Corrects a curve whose low-noise runs end at an n that is below SHORT_CURVE_N. */
static struct curve corrected_short_curve(struct curve curve, struct curve low_noise,
                                          unsigned long last_n, const struct findings *findings) {
    if (low_noise.line.holds)
        return low_noise;
    /* A few steps fit no line. But the growth is linear if a run overflowed on its first way down,
     * since a logarithm would not have. */
    if (findings->time_explodes && first_that(findings->runs, overflowed)) {
        struct line_fit line = {
            .slope = low_noise.last_slope, .from_n = last_n / 2, .to_n = last_n};
        return (struct curve){.kind = GROWTH_LINEAR, .line = line};
    }
    /* The stack grows, and the runs are too short to tell how. */
    if (low_noise.is_rising)
        curve.kind = GROWTH_NO_CLASS;
    return curve;
}

/* The curve of the completed runs, corrected by any growth that its peaks hide. */
static struct curve corrected_curve(const struct findings *findings) {
    struct curve curve = curve_of_completed_runs(findings->runs);
    struct curve recursion = curve_of_recursion(findings->runs);
    if (curve.kind == GROWTH_CONSTANT && recursion.kind > GROWTH_CONSTANT)
        return recursion;
    unsigned long last_n = last_n_that(findings->low_noise_runs, completed);
    if (last_n == NONE || curve.kind >= GROWTH_LINEAR)
        return curve;
    struct curve low_noise = curve_of_low_noise_runs(findings->low_noise_runs);
    if (last_n < SHORT_CURVE_N)
        return corrected_short_curve(curve, low_noise, last_n, findings);
    /* A recursion of bounded depth also rises at small n, and it is rightly called constant. */
    if (curve.kind == GROWTH_CONSTANT && low_noise.rising_spans >= RISES_OF_A_LOGARITHM &&
        !levels_off(findings->runs))
        curve.kind = GROWTH_LOGARITHMIC;
    return curve;
}

/* A slope below 1 gets further decimals, so that a gentle line is never rounded to nothing. */
static double rounded_slope(double slope) {
    double decimals = SLOPE_DECIMALS;
    if (slope > 0 && slope < 1)
        decimals -= floor(log10(slope));
    double scale = pow(10, decimals);
    return round(slope * scale) / scale;
}

static struct growth growth_of(struct curve curve, struct observations runs) {
    struct growth growth = {
        .kind = curve.kind, .from_n = NONE, .to_n = NONE, .points = peaks_of_completed_runs(runs)};
    MAKE_PERMANENT(growth.points);
    if (curve.kind >= GROWTH_SUBLINEAR) {
        growth.bytes_per_level = rounded_slope(curve.line.slope);
        growth.from_n = curve.line.from_n;
        growth.to_n = curve.line.to_n;
    }
    return growth;
}

struct record without_class(struct record record, enum status status, unsigned long n,
                            const char *cause) {
    record.growth.kind = GROWTH_NO_CLASS;
    record.growth.bytes_per_level = NAN;
    record.growth.from_n = NONE;
    record.growth.to_n = NONE;
    record.status = status;
    record.failed_at = n;
    record.cause = cause;
    return record;
}

/* Whether growth of this class at smaller n leads to the overflow. If it does not, the code does
 * something at that n which the class does not describe. */
static bool explains_overflow(enum growth_class kind, const struct observation *overflow,
                              const struct findings *findings) {
    if (kind < GROWTH_SUBLINEAR)
        return false;
    /* Superlinear growth can fill any stack in one step. Where time explodes, the overflow was
     * sought far past the other runs. */
    if (kind == GROWTH_SUPERLINEAR || findings->time_explodes)
        return true;
    const struct observation *before = last_below(findings->runs, survived, overflow->n);
    return before->headroom <= MOST_ROOM_PER_BYTE_USED * before->peak_stack;
}

static const char *unexplained_overflow_text(const struct observation *overflow) {
    if (overflow->cause)
        return overflow->cause;
    return permanent_text("it overflows %s, but the growth at smaller n does not explain that",
                          stack_text(overflow->stack_bytes));
}

/* A class below linear is a claim about large n, so it is taken away if the runs did not get there.
 * The record's cause must already say whether the search was cut short. */
static struct record check_slow_class(struct record record, const struct findings *findings) {
    struct observations runs = findings->runs;
    const struct observation *failure = first_failure(runs);
    if (record.cause && failure)
        return without_class(record, failure->status, failure->n, record.cause);
    if (record.cause)
        return without_class(record, STATUS_INCONCLUSIVE, findings->skipped_n, record.cause);

    const struct observation *refusal = first_that(runs, refused);
    if (!refusal)
        return record;
    bool has_shown_no_growth = record.growth.kind <= GROWTH_CONSTANT;
    bool refusals_go_deeper = curve_of(runs, refused, FROM_ZERO, NO_UPPER_BOUND).is_rising;
    if (has_shown_no_growth || refusals_go_deeper)
        return without_class(record, STATUS_INCONCLUSIVE, refusal->n,
                             "it refuses that n, which is too soon to tell how its stack grows");
    return record;
}

/* Takes the class away unless it holds in spite of the runs that did not complete. */
static struct record check_against_endings(struct record record, const struct findings *findings) {
    const struct observation *fault = fault_in(findings->runs);
    if (!fault)
        fault = fault_in(findings->low_noise_runs);
    if (fault)
        return without_class(record, fault->status, fault->n, fault->cause);

    const struct observation *doubted = first_doubted(findings->runs, NO_UPPER_BOUND);
    if (doubted)
        return without_class(record, STATUS_INCONCLUSIVE, doubted->n, doubted->doubt);

    const struct observation *overflow = first_that(findings->runs, overflowed);
    if (overflow && !explains_overflow(record.growth.kind, overflow, findings))
        return without_class(record, STATUS_OVERFLOW, overflow->n,
                             unexplained_overflow_text(overflow));

    /* A search that got as far as an overflow went far enough, whatever it left out. */
    if (!overflow)
        record.cause = why_cut_short(findings);
    if (record.growth.kind < GROWTH_LINEAR)
        return check_slow_class(record, findings);
    return record;
}

/* Gives the cause for a curve that shows no class although nothing went wrong in its runs. */
static struct record explain_unclear_curve(struct record record, struct curve curve,
                                           struct observations runs) {
    if (curve.spike != NONE)
        return without_class(record, STATUS_INCONCLUSIVE, curve.spike,
                             spike_text(runs, curve.spike));
    return without_class(record, STATUS_INCONCLUSIVE, last_n_that(runs, any_ending),
                         "larger n are needed to tell how its stack grows: raise --up-to");
}

struct record judge_growth(struct case_name name, const struct findings *findings) {
    struct curve curve = corrected_curve(findings);
    struct record record = record_new(name, MEASURE_GROWTH, STATUS_OK);
    record.growth = growth_of(curve, findings->runs);
    record = check_against_endings(record, findings);
    if (record.status == STATUS_OK && curve.kind == GROWTH_NO_CLASS)
        return explain_unclear_curve(record, curve, findings->runs);
    return record;
}

bool grows_at_most(const struct record *record, enum growth_class expected) {
    return record->growth.kind != GROWTH_NO_CLASS && record->growth.kind <= expected;
}
