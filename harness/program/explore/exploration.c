/* Checks the samples, searches them for shapes, and answers the user's query for each shape. */
#include "program/explore/exploration.h"

#include "base/memory.h"
#include "program/explore/accounting.h"
#include "program/explore/shape_verdicts.h"
#include "program/explore/usable_samples.h"

#include <stdlib.h>

/* The oracle comes first, so that a pointer to it is a pointer to the whole. */
struct requested_oracle {
    struct program_oracle oracle;
    const struct exploration_request *request;
};

static void announce_overflow(struct oracle *oracle, struct input input,
                              const struct sites *cycle) {
    const struct exploration_request *request = ((struct requested_oracle *)oracle)->request;
    struct program_query query = request->asked;
    /* The search goes past --up-to, so only the shape's verdict can tell if its overflow counts. */
    if (query.query.up_to != NONE && shape_depends_on_n(input.shape))
        return;
    query.program = program_given(query.program, input);
    request->on_overflow(&query, cycle);
}

static size_t finite_stack(size_t stack_bytes) {
    return stack_bytes == UNLIMITED_STACK ? USUAL_STACK_BYTES : stack_bytes;
}

/* The samples are run on the first stack, which is the smallest. The search uses the largest, since
 * a shape with a high limit may overflow the one and not the other. It must not then stand for a
 * shape that overflows both. */
static void open_oracle(struct requested_oracle *opened,
                        const struct exploration_request *request) {
    const struct query *query = &request->asked.query;
    struct limits limits = query->limits;
    limits.stack_bytes = finite_stack(query->stacks.items[0]);
    program_oracle_open(&opened->oracle, &request->asked.program, limits,
                        request->options.most_runs);
    struct oracle *oracle = &opened->oracle.oracle;
    for (size_t i = 0; i < query->stacks.count; i++)
        if (finite_stack(query->stacks.items[i]) > oracle->stack_bytes)
            oracle->stack_bytes = finite_stack(query->stacks.items[i]);
    opened->request = request;
    if (request->on_overflow)
        oracle->on_overflow = announce_overflow;
}

static struct exploration explore_samples(const struct exploration_request *request,
                                          struct program_oracle *oracle,
                                          const struct usable_samples *usable) {
    if (oracle->problem)
        return (struct exploration){.problem = oracle->problem};
    if (usable->samples.count == 0 && usable->faults.count == 0) {
        const char *problem =
            permanent_text("no sample is left. Give inputs that %s accepts, or --exit CODE if that "
                           "is how it exits on good input",
                           case_text(request->asked.program.name));
        return (struct exploration){.problem = problem};
    }

    prepare_for_search(oracle, usable->samples);
    struct shape_search *search = search_samples(&oracle->oracle, usable->samples);
    struct recursions recursions = distinct_recursions(search);
    struct exploration result = {.problem = oracle->problem};
    if (!result.problem) {
        result.notices_damage = !oracle->oracle.accepts_anything;
        result.highest_sample_peak = usable->highest_peak;
        judge_shapes(request, recursions, &result);
    }
    if (!result.problem)
        account_for_recursions(request, usable->samples, search, &result);
    if (!result.problem)
        result.problem = oracle->problem;
    if (!result.problem)
        report_crashes(usable, &result);
    result.basis = (struct explored){.samples = usable->samples.count,
                                     .runs = oracle->oracle.runs,
                                     .untried = oracle->oracle.untried};
    free(recursions.items);
    shape_search_free(search);
    return result;
}

struct exploration explore_program(const struct exploration_request *request) {
    struct requested_oracle opened;
    open_oracle(&opened, request);
    struct usable_samples usable = try_samples(&opened.oracle, request->samples);
    struct exploration result = explore_samples(request, &opened.oracle, &usable);
    usable_samples_free(&usable);
    program_oracle_close(&opened.oracle);
    return result;
}
