#include "analysis/growth.h"

#include "analysis/evidence.h"
#include "analysis/ladder.h"
#include "analysis/prediction.h"
#include "model/memory.h"

#include <math.h>
#include <stdlib.h>

/* Inlining makes growth a staircase. The long spans are multiples of 5040, which every stair of up
 * to ten levels divides, so the slope over them is exact. 0 and 1 are where values go wrong. */
static const unsigned long close_up_sizes[] = {0,  1,   2,   4,    6,     12,
                                               24, 120, 840, 5880, 46200, 368760};

enum {
    USUAL_CLOSE_UP_N = 5880,
    /* Below this n, a line that inlining has made into stairs can look like a curve. */
    ENOUGH_STAIRS_N = 200,
    DEEP_ENOUGH_BYTES = 2 << 20,
    LINE_TO_LEAP_FROM_BYTES = 48 * 1024,
    /* Less growth than this, over a whole survey, could be mostly malloc's. */
    CLEAR_RISE_BYTES = 8 * USUAL_NOISE_BYTES,
};

static bool not_completed(enum status status) {
    return status != STATUS_OK;
}

static struct shape shape_below_failure(struct evidence runs, unsigned long low,
                                        unsigned long noise) {
    struct points points = peaks_of(runs, completed, low, n_of(first_that(runs, not_completed, 0)));
    struct shape shape = shape_of(points, noise);
    free(points.items);
    return shape;
}

struct shape shape_of_survey(struct evidence survey) {
    return shape_below_failure(survey, 1, USUAL_NOISE_BYTES);
}

struct shape shape_of_close_up(struct evidence close_up) {
    struct shape shape = shape_below_failure(close_up, 2, STEADY_NOISE_BYTES);
    /* At the small n that an exponential case can finish, stairs are too few to tell a line from a
     * logarithm. But a logarithm would not have overflowed at the larger n that was tried next. */
    const struct observation *overflow = first_that(close_up, overflowed, 0);
    if (overflow && shape.to_n == EXPONENTIAL_REACH && overflow->n > USUAL_CLOSE_UP_N &&
        shape.kind < GROWTH_LINEAR && shape.total_rise) {
        shape.kind = GROWTH_LINEAR;
        if (!shape.is_rising) {
            shape.from_n = 2;
            shape.slope = (double)shape.total_rise / (double)(shape.to_n - shape.from_n);
        }
        shape.is_rising = shape.is_settled = true;
    }
    return shape;
}

unsigned long next_close_up_n(struct evidence close_up, const struct goal *goal, bool longer) {
    struct shape shape = shape_of_close_up(close_up);
    if (first_that(close_up, not_completed, 0) || first_unseen(close_up) ||
        (shape.highest_peak > DEEP_ENOUGH_BYTES && shape.kind >= GROWTH_LINEAR))
        return NONE;
    unsigned long last = n_of(last_that(close_up, any_ending, NONE));
    unsigned long limit = goal->is_fixed || goal->exponential ? goal->reach : NONE;
    for (size_t i = 0; i < COUNT_OF(close_up_sizes); i++) {
        unsigned long n = close_up_sizes[i];
        if (n < goal->first_n || (last != NONE && n <= last))
            continue;
        return n <= limit && (n <= USUAL_CLOSE_UP_N || (longer && !shape.is_settled)) ? n : NONE;
    }
    return NONE;
}

bool needs_close_up(struct shape survey) {
    return survey.total_rise <= CLEAR_RISE_BYTES;
}

/* The far end of a line: the reach, or as far as most of the stack will hold. */
static unsigned long end_of_line(const struct observation *last, struct shape shape,
                                 unsigned long top) {
    double end = (double)last->n + 0.75 * (double)last->headroom / shape.slope;
    return end < (double)top ? (unsigned long)end : top;
}

static bool continues_line(struct evidence survey, const struct observation *last) {
    struct evidence earlier = {survey.items, (size_t)(last - survey.items)};
    double slope = shape_of_survey(earlier).slope;
    return completed(last->status) && fabs(shape_of_survey(survey).slope - slope) <= slope / 50;
}

unsigned long next_survey_n(struct evidence survey, const struct goal *goal) {
    bool keeps_to_reach = goal->is_fixed || goal->exponential;
    /* At least as far as the close-up, or that could contradict it. */
    unsigned long top =
        keeps_to_reach || goal->reach > USUAL_CLOSE_UP_N ? goal->reach : USUAL_CLOSE_UP_N;
    unsigned long rung = next_rung(survey, goal->first_n, top);
    const struct observation *last = last_that(survey, any_ending, NONE);
    const struct observation *end = first_that(survey, not_completed, 0);
    struct shape shape = shape_of_survey(survey);
    /* The deepest runs cost the most. One of them will do, if it lies on a line that is clear. */
    if (last && rung < last->n)
        return rung < n_of(end) &&
                       !(last == &survey.items[survey.count - 1] && continues_line(survey, last))
                   ? rung
                   : NONE;
    if (end)
        return NONE;
    if (last && rung != NONE && shape.kind == GROWTH_LINEAR && shape.is_settled &&
        last->n >= USUAL_CLOSE_UP_N / 2 && shape.total_rise > LINE_TO_LEAP_FROM_BYTES &&
        end_of_line(last, shape, top) > rung)
        return end_of_line(last, shape, top);
    if (rung != NONE || keeps_to_reach || !last)
        return rung;
    bool is_clear = shape.is_settled || (needs_close_up(shape) && !shape.is_rising);
    return is_clear || last->n / FURTHEST_LOOK >= top ? NONE : rung_above(last->n);
}

static struct shape combined(struct shape survey, struct shape close_up) {
    bool survey_sees_more = survey.is_rising && survey.to_n > 2 * close_up.to_n &&
                            (survey.kind == GROWTH_NO_CLASS || survey.kind > close_up.kind);
    if (needs_close_up(survey) && !survey_sees_more)
        return close_up;
    double gap = fabs(close_up.slope - survey.slope);
    bool is_same_line =
        close_up.is_rising && (gap <= survey.slope / 30 ||
                               gap * (double)(survey.to_n - survey.from_n) <= USUAL_NOISE_BYTES);
    if (survey.kind == GROWTH_LINEAR
            ? is_same_line
            : survey.kind == GROWTH_LOGARITHMIC && close_up.kind < GROWTH_LINEAR) {
        survey.slope = close_up.slope;
        survey.from_n = close_up.from_n;
        survey.to_n = close_up.to_n;
    }
    return survey;
}

/* The most stack that the class allows at n, generously. */
static double allowance_at(const struct growth *growth, unsigned long n) {
    static const double powers[GROWTH_CLASSES] = {
        [GROWTH_LOGARITHMIC] = 0.15, [GROWTH_SUBLINEAR] = 0.85, [GROWTH_LINEAR] = 1};
    struct point bound = {1, 0};
    for (size_t i = 0; i < growth->points.count && (!i || growth->points.items[i - 1].n < n); i++) {
        struct point point = growth->points.items[i];
        bound = (struct point){point.n ? point.n : 1,
                               point.peak > bound.peak ? point.peak : bound.peak};
    }
    double beyond = fmax(1, (double)n / (double)bound.n);
    return 2 * (double)bound.peak * pow(beyond, powers[growth->kind]) + CLEAR_RISE_BYTES;
}

static size_t stack_taken_by(const struct observation *run) {
    return survived(run->status)     ? run->peak_stack
           : overflowed(run->status) ? run->stack_bytes - run->reserve
                                     : 0;
}

const struct observation *contradiction_of(const struct record *record, struct evidence others) {
    const struct growth *growth = &record->growth;
    if (growth->kind == GROWTH_NO_CLASS || growth->kind == GROWTH_SUPERLINEAR)
        return NULL;
    for (size_t i = 0; i < others.count; i++) {
        const struct observation *run = &others.items[i];
        if (run->unseen || (double)stack_taken_by(run) > allowance_at(growth, run->n))
            return run;
    }
    return NULL;
}

static void leave_without_class(struct record *record, enum status status, unsigned long n,
                                const char *cause) {
    record->growth = (struct growth){GROWTH_NO_CLASS, NAN, NONE, NONE, record->growth.points};
    record->status = status;
    record->failed_at = n;
    record->cause = cause;
}

void withdraw_class(struct record *record, const struct observation *run) {
    if (run->unseen)
        leave_without_class(record, STATUS_INCONCLUSIVE, run->n, run->unseen);
    else if (overflowed(run->status))
        leave_without_class(record, STATUS_OVERFLOW, run->n,
                            lasting_text("it overflows %s, and no growth at smaller n leads there",
                                         size_text((double)run->stack_bytes).chars));
    else
        leave_without_class(record, STATUS_INCONCLUSIVE, run->n,
                            lasting_text("it takes %s there, far more than at other n",
                                         size_text((double)run->peak_stack).chars));
}

/* Takes the class away unless it holds in spite of the run that ended the survey. */
static void weigh_ending(struct record *record, struct shape shape, const struct observation *end) {
    enum growth_class kind = record->growth.kind;
    if (overflowed(end->status)) {
        if (kind <= GROWTH_LOGARITHMIC)
            withdraw_class(record, end);
    } else if (refused(end->status)) {
        if (kind <= GROWTH_CONSTANT || (kind < GROWTH_LINEAR && end->n < ENOUGH_STAIRS_N))
            leave_without_class(record, STATUS_INCONCLUSIVE, end->n,
                                "it refuses there, before its stack shows a class");
    } else if (kind < GROWTH_LINEAR || !shape.is_rising) {
        leave_without_class(record, end->status, end->n,
                            end->cause ? end->cause : "that cut the fit short");
    } else {
        record->cause = lasting_text("%s at n = %s cut the fit short", status_names[end->status],
                                     count_text(end->n).chars);
    }
}

static double bytes_per_level(struct shape shape) {
    double slope = shape.slope, likely = likely_slope(slope);
    if (shape.kind <= GROWTH_CONSTANT || slope <= 0)
        return 0;
    if (shape.kind != GROWTH_LINEAR)
        return round(slope * 1000) / 1000;
    double levels = (double)(shape.to_n - shape.from_n);
    if (fabs(likely - slope) * levels <= 2 * STEADY_NOISE_BYTES)
        slope = likely;
    /* However gentle a line is, its slope is never rounded to nothing. */
    double scale = slope >= 1 ? 1000 : pow(10, 3 - floor(log10(slope)));
    return round(slope * scale) / scale;
}

struct record judge_growth(struct case_name name, struct evidence survey,
                           struct evidence close_up) {
    struct record record = record_new(name, MEASURE_GROWTH, STATUS_OK);
    const struct observation *end = first_that(survey, not_completed, 0);
    struct points points = peaks_of(survey, completed, 0, n_of(end));
    struct shape shape = combined(shape_of_survey(survey), shape_of_close_up(close_up));
    record.growth = (struct growth){
        shape.kind,
        bytes_per_level(shape),
        shape.from_n,
        shape.to_n,
        {lasting_copy(points.items, points.count * sizeof *points.items), points.count}};
    unsigned long spike = shape.kind < GROWTH_LINEAR ? highest_spike(points) : NONE;
    free(points.items);

    const struct observation *fault = first_that(close_up, is_fault, 0);
    const struct observation *unseen = first_unseen(close_up), *contradiction;
    const struct observation *doubted = first_doubted(survey);
    fault = fault ? fault : first_that(survey, is_fault, 0);
    unseen = unseen ? unseen : first_unseen(survey);
    if (unseen && !(fault && fault->status == STATUS_WRONG_VALUE))
        withdraw_class(&record, unseen);
    else if (fault)
        leave_without_class(&record, fault->status, fault->n, fault->cause);
    else if (end)
        weigh_ending(&record, shape, end);
    else if (doubted && shape.kind < GROWTH_LINEAR)
        leave_without_class(&record, STATUS_INCONCLUSIVE, doubted->n, doubted->doubt);
    else if (spike != NONE)
        withdraw_class(&record, first_that(survey, completed, spike));
    else if (shape.kind == GROWTH_NO_CLASS || !shape.to_n)
        leave_without_class(&record, STATUS_INCONCLUSIVE, n_of(last_that(survey, any_ending, NONE)),
                            "larger n are needed to tell how its stack grows");
    if ((contradiction = contradiction_of(&record, survey)))
        withdraw_class(&record, contradiction);
    return record;
}

bool grows_at_most(const struct record *record, enum growth_class expected) {
    return record->growth.kind != GROWTH_NO_CLASS && record->growth.kind <= expected;
}
