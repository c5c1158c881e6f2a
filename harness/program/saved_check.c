/* Copies the fields of a query to a saved check, and back. The two differ in how they say that
 * there is no --max-stack: a query has 0, and a saved check has NONE. */
#include "program/saved_check.h"

#include "base/memory.h"

struct saved_check saved_options_of(const struct program *program, const struct query *query) {
    return (struct saved_check){
        .command = program->command,
        .refusals = program->refusals,
        .input_like = sample_that_names_input(program),
        .limits_writes = program->limits_writes,
        .writes = program->writes,
        .exit_code = (unsigned long)program->exit_code,
        .memory_bytes = query->limits.memory_bytes,
        .timeout_seconds = query->limits.seconds,
        .up_to = query->up_to,
        .at_least = query->at_least,
        .max_stack_bytes = query->max_stack > 0 ? query->max_stack : NONE,
        .expects_safe = query->expects_safe,
        .may_be_rejected = query->may_be_rejected,
    };
}

struct saved_check saved_check_of(const struct program *program, const struct query *query,
                                  const struct record *record) {
    struct saved_check saved = saved_options_of(program, query);
    /* A parser may overflow on an input that it rejects at every small n. Once that overflow is
     * fixed, only the rejection is left, and the check must not take that for bad usage. */
    bool is_invalid_input = record->threshold.refuses_at < SMALLEST_LIMIT;
    /* A cycle of names has no n, and the fix for it is to reject it too. */
    bool is_fixed_by_rejection = is_invalid_input || !depends_on_n(program);
    saved.may_be_rejected = is_fixed_by_rejection && record->threshold.verdict == VERDICT_OVERFLOWS;
    return saved;
}

/* The query takes over the list of stacks. */
static struct program_query query_of_saved_options(const struct saved_check *saved,
                                                   struct case_name name, struct sizes stacks,
                                                   const char *folder) {
    struct program program = {
        .name = name,
        .command = saved->command,
        .input = name.shape,
        .refusals = saved->refusals,
        .input_like = saved->input_like,
        .limits_writes = saved->limits_writes,
        .writes = saved->writes,
        .exit_code = (int)saved->exit_code,
        .folder = folder,
        .input_folder = folder,
    };

    struct query query = BLANK_QUERY;
    query.limits = (struct limits){.stack_bytes = stacks.items[stacks.count - 1],
                                   .memory_bytes = saved->memory_bytes,
                                   .seconds = saved->timeout_seconds};
    query.stacks = stacks;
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

struct program_query query_of_saved_check(const struct record *stored, const char *folder) {
    struct sizes stacks = {0};
    APPEND(stacks, stored->stack_limit_bytes);
    return query_of_saved_options(stored->threshold.saved_check, stored->name, stacks, folder);
}

struct program_query query_of_saved_exploration(const struct saved_exploration *saved,
                                                const char *folder) {
    struct case_name name = {.kind = SUBJECT_PROGRAM,
                             .function = saved->name,
                             .strategy = PROGRAM_LABEL,
                             .build = PROGRAM_LABEL};
    return query_of_saved_options(&saved->check, name, saved->stacks, folder);
}
