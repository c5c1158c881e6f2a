/* Chooses, for each kind of record, the command that repeats it. */
#include "cli/repeat_commands.h"

#include "cli/shell_commands.h"
#include "program/saved_check.h"

#include <stdlib.h>

static const char *command_for_program(struct program program, const struct query *query,
                                       const struct record *record) {
    const struct shape *shape = record->name.shape;
    /* No command repeats an untested recursion, short of the whole exploration. */
    if (record->measure == MEASURE_THRESHOLD && record->threshold.untested)
        return NULL;
    if (shape && shape_sample(shape)) {
        struct reliable_overflow overflow = {.stack_bytes = record->stack_limit_bytes};
        return overflow_command(&program, shape_sample(shape), overflow);
    }
    /* `explore` finds the shapes, so they are not in the options. */
    if (shape)
        program.input = shape;
    return program_command(&program, query, record->measure, record->n);
}

void add_repeat_commands(const struct options *options, const struct query *query,
                         struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        struct record *record = &records.items[i];
        if (record->name.kind == SUBJECT_PROGRAM)
            record->repeat_command = command_for_program(options->program, query, record);
        else if (record->name.kind == SUBJECT_CASE && record->measure == MEASURE_THRESHOLD)
            record->repeat_command =
                case_threshold_command(record, query, options->texts[OPTION_IMPLS]);
    }
}

void add_repeat_commands_of_exploration(const struct options *options, const struct query *query,
                                        const struct exploration *result, struct records records) {
    add_repeat_commands(options, query, records);
    /* The commands of shapes are then replaced, since only a shape's own query says which sample
     * its input is like. A record points to the very shape of that query. */
    for (size_t i = 0; i < records.count; i++) {
        struct record *record = &records.items[i];
        for (size_t k = 0; k < result->queries.count; k++) {
            struct program program = result->queries.items[k].program;
            if (program.input == record->name.shape)
                record->repeat_command = command_for_program(program, query, record);
        }
    }
}

void add_repeat_commands_of_saved_checks(struct records records) {
    for (size_t i = 0; i < records.count; i++) {
        struct record *record = &records.items[i];
        const struct saved_check *saved = record_saved_check(record);
        if (!saved)
            continue;
        struct program_query query = query_of_saved_check(record, saved->folder);
        const char *command = threshold_command(&query.program, &query.query);
        record->repeat_command = command_in_relative_folder(command, saved->folder);
        free(query.query.stacks.items);
    }
}
