/* Takes the measures that a query asks for, and checks their records against its expectations. */
#include "depth/answer.h"

#include "base/memory.h"
#include "depth/growth_class.h"
#include "depth/measures.h"
#include "results/warnings.h"

/* For a subject with a self-checking runtime. */
static const char *unmeasured_text(const struct subject *subject) {
    return permanent_text("%s's own stacks are not measured", subject->self_checking_runtime);
}

static void answer_peak_stacks(const struct query *query, struct run_history *history,
                               struct answer *answer) {
    for (size_t i = 0; i < query->sizes.count; i++) {
        struct record record = measure_stack(history, query->sizes.items[i]);
        if (history->subject->self_checking_runtime && !record.cause)
            record.cause = unmeasured_text(history->subject);
        APPEND(answer->records, record);
        /* A bench has more to ask, and its larger sizes would only time out too. */
        if (query->asks_growth && record.status == STATUS_TIMEOUT)
            break;
    }
}

bool is_merely_rejected(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    bool is_rejected_early = threshold->refuses_at < SMALLEST_LIMIT;
    bool was_tried_fully = threshold->tried_to != NONE && threshold->tried_to >= threshold->max_n;
    return threshold->verdict == VERDICT_INCONCLUSIVE && !is_fault(record->status) &&
           is_rejected_early && was_tried_fully;
}

/* The start of a message about an unmet expectation, which says what failed to meet it. */
static const char *unmet_prefix(enum naming naming, const struct record *record) {
    if (naming == NAMES_NOTHING)
        return "";
    const char *name =
        naming == NAMES_SUBJECT ? case_text(record->name) : case_and_shape_text(record->name);
    return permanent_text("%s, on %s: ", name, stack_text(record->stack_limit_bytes));
}

/* Moves the failed expectations into the record, and adds them to the answer's lines with a prefix
 * that says what failed. */
static void add_unmet(struct answer *answer, struct record *record, const char *prefix,
                      struct names failures) {
    MAKE_PERMANENT(failures);
    record->unmet = failures;
    for (size_t i = 0; i < failures.count; i++)
        APPEND(answer->unmet, permanent_text("%s%s", prefix, failures.items[i]));
}

/* `shortfall` says why the query's `at_least` was not met, or is NULL. The caller owns the list. */
static struct names failed_expectations(const struct subject *subject, const struct query *query,
                                        const struct record *record, const char *shortfall) {
    struct names failures = {0};
    if (query->may_be_rejected && is_merely_rejected(record))
        return failures;
    const struct threshold *threshold = &record->threshold;
    if (shortfall)
        APPEND(failures, permanent_text("expected to complete up to n = %s, and %s",
                                        count_text(query->at_least), shortfall));
    if (must_be_safe(query) && !is_safe(threshold->verdict))
        APPEND(failures, permanent_text("expected a safe verdict, and got %s",
                                        verdict_names[threshold->verdict]));
    else if (query->max_stack && subject->self_checking_runtime)
        APPEND(failures,
               permanent_text("expected a peak of at most %s B, but %s. Use --expect safe",
                              count_text(query->max_stack), unmeasured_text(subject)));
    else if (query->max_stack && threshold->peak_stack_bytes > query->max_stack)
        APPEND(failures, permanent_text("expected a peak of at most %s B, and got %s B",
                                        count_text(query->max_stack),
                                        count_text(threshold->peak_stack_bytes)));
    return failures;
}

/* Tells the user before a long search that it cannot end in a safe verdict. */
static void note_if_input_is_too_large(const struct subject *subject, const struct query *query,
                                       size_t stack_bytes) {
    unsigned long max_n = bounds_for_threshold(subject, query, stack_bytes).max_n;
    if (subject->largest_input_n && max_n > subject->largest_input_n && !subject->ceiling_cause)
        note("past n = %s, the input would exceed the limit of %s. A safe verdict needs n = %s, "
             "unless --up-to asks for less",
             count_text(subject->largest_input_n), size_text(LARGEST_INPUT_BYTES),
             count_text(max_n));
}

static void answer_threshold(const struct query *query, struct run_history *history,
                             size_t stack_bytes, struct answer *answer) {
    const struct subject *subject = history->subject;
    /* The note is given once, for the largest stack. */
    if (stack_bytes == query->limits.stack_bytes)
        note_if_input_is_too_large(subject, query, stack_bytes);

    const char *shortfall = NULL;
    struct record record = measure_threshold(history, query, stack_bytes, &shortfall);
    record.name.shape = subject->shape;
    if (subject->self_checking_runtime)
        add_warning(
            &record,
            permanent_text("%s checks its own stacks and lets them grow, whatever --stack says",
                           subject->self_checking_runtime));
    add_unmet(answer, &record, unmet_prefix(query->naming, &record),
              failed_expectations(subject, query, &record, shortfall));
    APPEND(answer->records, record);

    bool is_first_overflow =
        record.threshold.verdict == VERDICT_OVERFLOWS && answer->overflow.stack_bytes == 0;
    if (query->wants_reliable_overflow && is_first_overflow) {
        answer->overflow.n = find_reliable_overflow(history, &record);
        answer->overflow.stack_bytes = stack_bytes;
    }
}

static void answer_growth(const struct query *query, struct run_history *history,
                          struct answer *answer) {
    struct record record = measure_growth(history, query);
    /* The stacks that were measured are then not those that a recursion uses. */
    bool is_slow = grows_at_most(&record, GROWTH_LOGARITHMIC);
    if (history->subject->self_checking_runtime && is_slow)
        record =
            without_class(record, STATUS_INCONCLUSIVE, NONE, unmeasured_text(history->subject));
    enum growth_class expected = query->expected_growth;
    if (expected != GROWTH_NO_CLASS && !grows_at_most(&record, expected)) {
        const char *found = growth_class_names[record.growth.kind];
        if (!found)
            found = status_text(&record);
        struct names failures = {0};
        APPEND(failures, permanent_text("expected %s growth at most, and got %s",
                                        growth_class_names[expected], found));
        add_unmet(answer, &record, permanent_text("%s: ", case_text(record.name)), failures);
    }
    APPEND(answer->records, record);
}

/* Says why the records do not answer the query, or returns NULL. */
static const char *problem_after(const struct query *query, const struct run_history *history) {
    if (history->problem)
        return history->problem;
    /* A program that rejects n = 1 has usually been given a wrong shape. But an overflow counts
     * even then, since a parser may recurse before it finds the error. */
    if (query->may_be_rejected || first_that(history->ordinary_runs, overflowed))
        return NULL;
    return history->subject->first_rejection;
}

struct answer answer_query(struct subject *subject, const struct query *query) {
    struct answer answer = {.overflow.n = NONE};
    struct run_history history = run_history_start(subject, query->limits);
    if (subject->has_no_n)
        APPEND(answer.records, measure_command(&history));
    answer_peak_stacks(query, &history, &answer);
    /* Each measure can use the runs of those before it, so the smaller stacks come first, and
     * growth comes last. */
    for (size_t i = 0; i < query->stacks.count; i++)
        answer_threshold(query, &history, query->stacks.items[i], &answer);
    if (query->asks_growth)
        answer_growth(query, &history, &answer);

    for (size_t i = 0; i < answer.records.count; i++)
        answer.records.items[i].compiler = subject->compiler;
    answer.problem = problem_after(query, &history);
    run_history_free(&history);
    return answer;
}

struct answer joined_answers(const struct answer *answers, size_t count) {
    struct answer all = {.overflow.n = NONE};
    if (count > 0)
        all.overflow = answers[0].overflow;
    for (size_t i = 0; i < count; i++) {
        if (!all.problem)
            all.problem = answers[i].problem;
        APPEND_ALL(all.records, answers[i].records);
        APPEND_ALL(all.unmet, answers[i].unmet);
    }
    return all;
}
