/* Joins the answers for the shapes with what the exploration showed as a whole. */
#include "program/explore/exploration_answer.h"

#include "base/memory.h"

struct names unmet_by_exploration(const struct exploration *result, const struct query *query) {
    struct names unmet = {0};
    if (!must_be_safe(query))
        return unmet;
    for (size_t i = 0; i < result->crashes.count; i++) {
        const struct record *record = &result->crashes.items[i];
        if (record->threshold.verdict == VERDICT_OVERFLOWS)
            APPEND(unmet, permanent_text("expected a safe verdict, and %s overflows",
                                         shape_sample(record->name.shape)));
    }
    /* A shape's own peak is checked with its verdict, but there may be no shape. */
    if (query->max_stack != 0 && result->highest_sample_peak > query->max_stack)
        APPEND(unmet, permanent_text("expected a peak of at most %s B, and a sample takes %s B",
                                     count_text(query->max_stack),
                                     count_text(result->highest_sample_peak)));
    if (result->basis.untried > 0)
        APPEND(unmet, "expected a safe verdict, and some constructs were not tried");
    bool found_nothing = result->queries.count == 0 && result->crashes.count == 0;
    if (found_nothing && !result->notices_damage)
        APPEND(unmet, "expected a safe verdict, and no shape was found in a program that accepts "
                      "anything. Have it exit with an error on bad input");
    APPEND_ALL(unmet, result->count.unmet);
    MAKE_PERMANENT(unmet);
    return unmet;
}

struct answer exploration_answer(const struct exploration *result, const struct query *query) {
    struct answer answer = joined_answers(result->answers, result->queries.count);
    APPEND_ALL(answer.records, result->crashes);
    APPEND_ALL(answer.records, result->count.untested);
    for (size_t i = 0; i < result->count.untested.count; i++)
        APPEND_ALL(answer.unmet, result->count.untested.items[i].unmet);
    struct names unmet = unmet_by_exploration(result, query);
    APPEND_ALL(answer.unmet, unmet);
    return answer;
}

/* ---- What the exploration covered. Each later sentence has a space before it, or is empty. */

static const char *shapes_found_text(size_t count) {
    if (count == 0)
        return "No shape was found";
    return permanent_text("%s %s found", counted_noun(count, "shape"), count == 1 ? "was" : "were");
}

static const char *reach_sentence(const struct exploration *result) {
    unsigned long least_n = NONE;
    for (size_t i = 0; i < result->queries.count; i++) {
        struct records records = result->answers[i].records;
        for (size_t r = 0; r < records.count; r++) {
            const struct threshold *threshold = &records.items[r].threshold;
            if (is_safe(threshold->verdict) && threshold->tried_to < least_n)
                least_n = threshold->tried_to;
        }
    }
    if (least_n == NONE)
        return "";
    return permanent_text(" Each safe verdict holds up to n = %s.", count_text(least_n));
}

static const char *untried_sentence(unsigned long count) {
    if (count == 0)
        return "";
    return permanent_text(" %s in the samples %s not tried: raise --runs or --timeout, or give "
                          "fewer samples.",
                          counted_noun(count, "construct"), count == 1 ? "was" : "were");
}

static const char *last_line(const struct exploration *result) {
    struct explored basis = result->basis;
    const char *line = permanent_text(
        "%s, from the constructs of %s in %s.%s%s", shapes_found_text(result->queries.count),
        counted_noun(basis.samples, "sample"), counted_noun(basis.runs, "run"),
        reach_sentence(result), untried_sentence(basis.untried));
    for (size_t i = 0; i < result->count.gaps.count; i++)
        line = permanent_text("%s %s", line, result->count.gaps.items[i]);
    return line;
}

struct names coverage_lines(const struct exploration *result) {
    struct names lines = {0};
    APPEND_ALL(lines, result->count.sentences);
    APPEND(lines, last_line(result));
    MAKE_PERMANENT(lines);
    return lines;
}
