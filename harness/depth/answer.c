#include "depth/answer.h"

#include "base/memory.h"
#include "depth/growth_class.h"
#include "depth/measures.h"
#include "results/warnings.h"

static void ask_stack(const struct query *query, struct run_history *history,
                      struct answer *answer) {
    if (history->subject->has_no_n)
        APPEND(answer->records, measure_command(history));
    for (size_t i = 0; i < query->sizes.count; i++) {
        APPEND(answer->records, measure_stack(history, query->sizes.items[i]));
        if (history->subject->self_checking_runtime && !answer->records.items[i].cause)
            answer->records.items[i].cause = permanent_text(
                "%s's own stacks are not measured", history->subject->self_checking_runtime);
        /* A bench has more to ask, and its larger sizes would only time out too. */
        if (query->asks_growth && answer->records.items[i].status == STATUS_TIMEOUT)
            break;
    }
}

bool is_merely_rejected(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    return threshold->verdict == VERDICT_INCONCLUSIVE && threshold->refuses_at < SMALLEST_LIMIT &&
           !is_fault(record->status) && threshold->tried_to != NONE &&
           threshold->tried_to >= threshold->max_n;
}

static void add_unmet(const struct query *query, const struct record *record, const char *shortfall,
                      struct names *unmet) {
    const char *name =
        (query->naming == NAMES_SUBJECT ? case_text : case_and_shape_text)(record->name);
    const char *whom =
        query->naming == NAMES_NOTHING
            ? ""
            : permanent_text("%s, on %s: ", name, stack_text(record->stack_limit_bytes));
    if (shortfall)
        APPEND(*unmet, permanent_text("%sexpected to complete up to n = %s, and %s", whom,
                                      count_text(query->at_least), shortfall));
    if ((query->expects_safe || query->max_stack) && !is_safe(record->threshold.verdict))
        APPEND(*unmet, permanent_text("%sexpected a safe verdict, and got %s", whom,
                                      verdict_names[record->threshold.verdict]));
    else if (query->max_stack && record->threshold.peak_stack_bytes > query->max_stack)
        APPEND(*unmet, permanent_text("%sexpected a peak of at most %s B, and got %s B", whom,
                                      count_text(query->max_stack),
                                      count_text(record->threshold.peak_stack_bytes)));
}

static void ask_threshold(const struct query *query, struct run_history *history,
                          size_t stack_bytes, struct answer *answer) {
    const char *shortfall = NULL;
    const struct subject *subject = history->subject;
    unsigned long max_n = bounds_for_threshold(subject, query, stack_bytes).max_n;
    if (subject->largest_input_n && max_n > subject->largest_input_n &&
        stack_bytes == query->limits.stack_bytes)
        note("past n = %s, the input would exceed the limit of %s. A safe verdict needs n = %s, "
             "unless --up-to asks for less",
             count_text(subject->largest_input_n), size_text(LARGEST_INPUT_BYTES),
             count_text(max_n));
    struct record record = measure_threshold(history, query, stack_bytes, &shortfall);
    if (subject->self_checking_runtime)
        add_warning(
            &record,
            permanent_text("%s checks its own stacks and lets them grow, whatever --stack says",
                           subject->self_checking_runtime));
    record.name.shape = subject->shape;
    APPEND(answer->records, record);
    if (!query->may_be_rejected || !is_merely_rejected(&record))
        add_unmet(query, &record, shortfall, &answer->unmet);
    if (query->wants_reliable_overflow && !answer->overflow.stack_bytes &&
        record.threshold.verdict == VERDICT_OVERFLOWS)
        answer->overflow =
            (struct reliable_overflow){find_reliable_overflow(history, &record), stack_bytes};
}

static void ask_growth(const struct query *query, struct run_history *history,
                       struct answer *answer) {
    struct record record = measure_growth(history, query);
    APPEND(answer->records, record);
    if (query->expected_growth && !grows_at_most(&record, query->expected_growth))
        APPEND(answer->unmet,
               permanent_text("%s: expected %s growth at most, and got %s", case_text(record.name),
                              growth_class_names[query->expected_growth],
                              growth_class_names[record.growth.kind] ?: status_text(&record)));
}

struct answer answer_query(struct subject *subject, const struct query *query) {
    struct answer answer = {.overflow.n = NONE};
    struct run_history history = run_history_start(subject, query->limits);
    ask_stack(query, &history, &answer);
    /* The smaller stacks first, and growth last: each can use the runs of those before it. */
    for (size_t i = 0; i < query->stacks.count; i++)
        ask_threshold(query, &history, query->stacks.items[i], &answer);
    if (query->asks_growth)
        ask_growth(query, &history, &answer);
    for (size_t i = 0; i < answer.records.count; i++)
        answer.records.items[i].compiler = subject->compiler;
    /* A parser may recurse before it finds the error. */
    if (!first_that(history.ordinary_runs, overflowed, 0) && !query->may_be_rejected)
        answer.problem = subject->first_rejection;
    answer.problem = history.problem ?: answer.problem;
    run_history_free(&history);
    return answer;
}

struct answer joined_answers(const struct answer *answers, size_t count) {
    struct answer all = {.overflow =
                             count ? answers->overflow : (struct reliable_overflow){NONE, 0}};
    for (const struct answer *each = answers; each < answers + count; each++) {
        all.problem = all.problem ?: each->problem;
        APPEND_ALL(all.records, each->records);
        APPEND_ALL(all.unmet, each->unmet);
    }
    return all;
}
