/* Copies the fields of a query to a saved check, and back. The two differ in how they say that
 * there is no --max-stack: a query has 0, and a saved check has NONE. */
#include "program/saved_check.h"

#include "base/memory.h"

struct saved_check saved_check_of(const struct program *program, const struct query *query,
                                  const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    /* A parser may overflow on an input that it rejects at every small n. Once that overflow is
     * fixed, only the rejection is left, and the check must not take that for bad usage. */
    bool is_invalid_input = threshold->refuses_at < SMALLEST_LIMIT;
    return (struct saved_check){
        .command = program->command,
        .refusals = program->refusals,
        .exit_code = (unsigned long)program->exit_code,
        .memory_bytes = query->limits.memory_bytes,
        .timeout_seconds = query->limits.seconds,
        .up_to = query->up_to,
        .at_least = query->at_least,
        .max_stack_bytes = query->max_stack > 0 ? query->max_stack : NONE,
        .expects_safe = query->expects_safe,
        .may_be_rejected = is_invalid_input && threshold->verdict == VERDICT_OVERFLOWS,
    };
}

struct program_query query_of_saved_check(const struct record *stored, const char *folder) {
    const struct saved_check *saved = stored->threshold.saved_check;
    struct program program = {
        .name = stored->name,
        .command = saved->command,
        .input = stored->name.shape,
        .refusals = saved->refusals,
        .exit_code = (int)saved->exit_code,
        .folder = folder,
        .input_folder = folder,
    };

    struct query query = USUAL_QUERY;
    query.limits = (struct limits){.stack_bytes = stored->stack_limit_bytes,
                                   .memory_bytes = saved->memory_bytes,
                                   .seconds = saved->timeout_seconds};
    APPEND(query.stacks, stored->stack_limit_bytes);
    query.wants_cycle = true;
    query.wants_any_cycle = true;
    query.up_to = saved->up_to;
    query.at_least = saved->at_least;
    query.expects_safe = saved->expects_safe;
    query.max_stack = saved->max_stack_bytes == NONE ? 0 : saved->max_stack_bytes;
    query.may_be_rejected = saved->may_be_rejected;
    query.naming = NAMES_NOTHING;
    return (struct program_query){.program = program, .query = query};
}
