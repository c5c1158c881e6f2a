#include "measure/depth.h"

#include "analysis/growth.h"
#include "analysis/ladder.h"
#include "measure/boundary.h"
#include "model/memory.h"

#include <stdlib.h>

/* Code that refuses must not recurse deeper beyond its limit than its class allows. */
static void look_past_refusal(struct search *search) {
    const struct findings *findings = &search->findings;
    for (unsigned long n;
         search_is_open(search) && !first_that(findings->runs, overflowed, 0) &&
         (n = next_rung(findings->runs, findings->goal.first_n, findings->goal.reach)) != NONE;)
        search_try(search, n);
}

static struct record survey(struct logbook *book, const struct request *request, struct goal goal) {
    /* A class needs a run that timed out, and not a forecast of one. */
    struct request unhurried = *request;
    unhurried.ignores_clock = true;
    struct search search = {book, &unhurried, {.goal = goal, .stack_bytes = roomy_stack(book)}};
    const struct evidence *runs = &search.findings.runs;
    take_close_up(book, &goal, request, false);
    bool is_hopeless = first_that(book->close_up, is_fault, 0) || first_unseen(book->close_up);
    for (unsigned long n; !is_hopeless && (n = next_survey_n(*runs, &goal)) != NONE;)
        if (!search_try(&search, n) || first_unseen(*runs))
            break;
    if (first_that(*runs, too_deep, 0) && !shape_of_survey(*runs).is_settled)
        pin_boundary(&search, completed);
    if (needs_close_up(shape_of_survey(*runs)))
        take_close_up(book, &goal, request, true);
    struct record record = judge_growth(book->subject->name, *runs, book->close_up);
    if (first_that(*runs, refused, 0) && grows_at_most(&record, GROWTH_SUBLINEAR)) {
        look_past_refusal(&search);
        record = judge_growth(book->subject->name, *runs, book->close_up);
    }
    free(runs->items);
    return record;
}

struct record measure_growth(struct logbook *book, const struct request *request) {
    struct goal goal = goal_for_growth(book->subject, request, book->limits.stack_bytes);
    struct record record = survey(book, request, goal);
    /* Over a short reach, a library's scratch space can pass for a gentle line. */
    if (request->usual_reach != NONE && record.growth.kind > GROWTH_LOGARITHMIC &&
        record.growth.bytes_per_level < SMALLEST_FRAME_BYTES) {
        struct request whole = *request;
        whole.usual_reach = NONE;
        return measure_growth(book, &whole);
    }
    const struct observation *other = contradiction_of(&record, book->ordinary);
    if (other && other->n > goal.reach && !goal.is_fixed && !goal.exponential) {
        goal.reach = other->n;
        record = survey(book, request, goal);
        other = contradiction_of(&record, book->ordinary);
    }
    if (other)
        withdraw_class(&record, other);
    return record;
}
