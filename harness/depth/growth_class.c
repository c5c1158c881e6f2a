#include "depth/growth_class.h"

#include "base/memory.h"
#include "depth/verdict.h"

#include <math.h>
#include <stdlib.h>

static bool not_completed(enum status status) {
    return status != STATUS_OK;
}

struct curve curve_of_completed_runs(struct observations runs) {
    return curve_of(runs, completed, 0, n_of(first_that(runs, not_completed, 0)));
}

/* Whether the stack rose in a line, and then stayed at its highest. */
static bool levels_off(struct observations runs) {
    struct points points = peaks_of(runs, completed, 0, NONE);
    size_t level = 0;
    while (points.items[level].peak + NOISE_BYTES < points.items[points.count - 1].peak)
        level++;
    unsigned long n = points.items[level].n;
    free(points.items);
    return is_a_recursion(curve_of(runs, completed, 0, n).line);
}

/* The low-noise runs see growth that malloc blurs in the survey. */
static struct curve with_low_noise_runs(struct curve survey, const struct findings *findings) {
    const struct observation *last = last_that(findings->low_noise_runs, completed, NONE);
    if (!last || survey.kind >= GROWTH_LINEAR)
        return survey;
    struct curve close = curve_of_low_noise_runs(findings->low_noise_runs);
    if (last->n >= SHORT_CURVE_N) {
        if (survey.kind == GROWTH_CONSTANT && close.rising_spans >= 2 &&
            !levels_off(findings->runs))
            survey.kind = GROWTH_LOGARITHMIC;
    } else if (close.line.holds) {
        return close;
    } else if (findings->time_explodes && first_that(findings->runs, overflowed, 0)) {
        /* These stairs are a line's: a logarithm would not have overflowed on its first descent. */
        return (struct curve){
            .kind = GROWTH_LINEAR,
            .line = {.slope = close.last_slope, .from_n = last->n / 2, .to_n = last->n}};
    } else if (close.is_rising) {
        survey.kind = GROWTH_NO_CLASS;
    }
    return survey;
}

static struct record without_class(struct record record, enum status status, unsigned long n,
                                   const char *cause) {
    record.growth = (struct growth){GROWTH_NO_CLASS, NAN, NONE, NONE, record.growth.points};
    record.status = status;
    record.failed_at = n;
    record.cause = cause;
    return record;
}

/* A trial size at most doubles n, so a stack that is no worse than linear was well filled one trial
 * size before it overflowed. */
static bool explains_overflow(enum growth_class kind, const struct findings *findings) {
    const struct observation *before =
        last_that(findings->runs, survived, n_of(first_that(findings->runs, overflowed, 0)));
    return kind == GROWTH_SUPERLINEAR ||
           (kind >= GROWTH_SUBLINEAR &&
            (findings->time_explodes || before->headroom <= 3 * before->peak_stack));
}

/* Takes the class away unless it holds in spite of the runs that did not complete. */
static struct record weigh_endings(struct record record, const struct findings *findings) {
    struct observations runs = findings->runs;
    enum growth_class kind = record.growth.kind;
    const struct observation *fault = fault_in(runs) ?: fault_in(findings->low_noise_runs);
    const struct observation *doubted = first_doubted(runs, NONE);
    const struct observation *overflow = first_that(runs, overflowed, 0);
    const struct observation *refusal = first_that(runs, refused, 0),
                             *failure = first_failure(runs);
    if (fault)
        return without_class(record, fault->status, fault->n, fault->cause);
    if (doubted)
        return without_class(record, STATUS_INCONCLUSIVE, doubted->n, doubted->doubt);
    if (overflow && !explains_overflow(kind, findings))
        return without_class(
            record, STATUS_OVERFLOW, overflow->n,
            overflow->cause
                ?: permanent_text("it overflows %s, and no growth at smaller n leads there",
                                  stack_text(overflow->stack_bytes)));
    record.cause = overflow ? NULL : why_cut_short(findings);
    if (kind >= GROWTH_LINEAR)
        return record;
    if (record.cause)
        return without_class(record, failure ? failure->status : STATUS_INCONCLUSIVE,
                             failure ? failure->n : findings->skipped_n, record.cause);
    if (refusal && (kind <= GROWTH_CONSTANT || curve_of(runs, refused, 0, NONE).is_rising))
        return without_class(record, STATUS_INCONCLUSIVE, refusal->n,
                             "it refuses there, before its stack shows a class");
    return record;
}

/* However gentle a line is, its slope is never rounded to nothing. */
static double rounded(double slope) {
    double scale = slope >= 1 || slope <= 0 ? 1000 : pow(10, 3 - floor(log10(slope)));
    return round(slope * scale) / scale;
}

struct record judge_growth(struct case_name name, const struct findings *findings) {
    struct record record = record_new(name, MEASURE_GROWTH, STATUS_OK);
    struct observations runs = findings->runs;
    struct curve curve = with_low_noise_runs(curve_of_completed_runs(runs), findings);
    struct points points = peaks_of(runs, completed, 0, n_of(first_that(runs, not_completed, 0)));
    MAKE_PERMANENT(points);
    bool has_slope = curve.kind >= GROWTH_SUBLINEAR;
    record.growth = (struct growth){curve.kind, has_slope ? rounded(curve.line.slope) : 0,
                                    has_slope ? curve.line.from_n : NONE,
                                    has_slope ? curve.line.to_n : NONE, points};
    record = weigh_endings(record, findings);
    if (record.status != STATUS_OK || curve.kind != GROWTH_NO_CLASS)
        return record;
    if (curve.spike != NONE)
        return without_class(record, STATUS_INCONCLUSIVE, curve.spike,
                             spike_text(runs, curve.spike));
    return without_class(record, STATUS_INCONCLUSIVE, n_of(last_that(runs, any_ending, NONE)),
                         "larger n are needed to tell how its stack grows: raise --up-to");
}

bool grows_at_most(const struct record *record, enum growth_class expected) {
    return record->growth.kind != GROWTH_NO_CLASS && record->growth.kind <= expected;
}
