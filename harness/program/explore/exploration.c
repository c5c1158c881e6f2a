/* Checks the samples, searches them for shapes, and answers the user's query for each shape. */
#include "program/explore/exploration.h"

#include "base/memory.h"
#include "program/explore/shape_verdicts.h"
#include "program/explore/usable_samples.h"

#include <stdlib.h>

/* The search uses the first stack, which is the smallest. Whatever overflows a larger stack
 * overflows that one too, and sooner. */
static struct limits limits_for_search(const struct query *query) {
    struct limits limits = query->limits;
    limits.stack_bytes = query->stacks.items[0];
    if (limits.stack_bytes == UNLIMITED_STACK)
        limits.stack_bytes = USUAL_STACK_BYTES;
    return limits;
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
    struct recursions recursions = find_shapes(&oracle->oracle, usable->samples);
    struct exploration result = {.problem = oracle->problem};
    if (!result.problem) {
        result.basis = (struct explored){.samples = usable->samples.count,
                                         .runs = oracle->oracle.runs,
                                         .untried = oracle->oracle.untried};
        result.notices_damage = !oracle->oracle.accepts_anything;
        result.highest_sample_peak = usable->highest_peak;
        judge_shapes(request, recursions, &result);
        report_crashes(usable, &result);
    }
    free(recursions.items);
    return result;
}

struct exploration explore_program(const struct exploration_request *request) {
    const struct program_query *asked = &request->asked;
    struct program_oracle oracle;
    program_oracle_open(&oracle, &asked->program, limits_for_search(&asked->query),
                        request->options.most_runs);
    struct usable_samples usable = try_samples(&oracle, request->samples);
    struct exploration result = explore_samples(request, &oracle, &usable);
    usable_samples_free(&usable);
    program_oracle_close(&oracle);
    return result;
}
