/* `recbench explore`: finds shapes in a program's sample inputs, and gives a verdict on each. */
#include "cli/commands.h"

#include "base/utf8.h"
#include "cli/baseline_explorations.h"
#include "cli/check_exploration.h"
#include "cli/conclusion.h"
#include "cli/early_results.h"
#include "cli/explore_inputs.h"
#include "cli/repeat_commands.h"
#include "cli/samples.h"
#include "cli/views.h"
#include "program/describe_program.h"
#include "program/explore/exploration_answer.h"

#include <stdlib.h>

/* Returns the query that is asked of each shape. */
static struct query explore_query(const struct options *options) {
    if (!measures_a_program(options))
        fail("explore needs a program after --, as in: recbench explore samples -- ./parser");
    if (count_in_command(&options->program, "{n}") > 0)
        fail("explore has no {n} to put in the command. `recbench threshold` does");
    struct query query = threshold_query(options);
    query.naming = NAMES_SHAPE_TOO;
    query.may_be_rejected = true;
    query.wants_any_cycle = true;
    return query;
}

static void print_exploration_as_json(const struct options *options, const struct query *query,
                                      const struct exploration *result, struct records records) {
    struct context context = describe_program(&options->program, options->limits, CONTEXT_MACHINE);
    context.explored = result->basis;
    context.coverage = names_joined(coverage_lines(result), " ");
    context.unmet = unmet_by_exploration(result, query);
    add_repeat_commands_of_exploration(options, query, result, records);
    print_results(context, records);
}

/* The lines hold the names of the program's functions and files, which may have any bytes. */
static void print_coverage(const struct exploration *result, FILE *stream) {
    struct names lines = coverage_lines(result);
    for (size_t i = 0; i < lines.count; i++) {
        char *line = formatted("%s", lines.items[i]);
        make_printable(line);
        fprintf(stream, "%s\n", line);
        free(line);
    }
}

static struct exploration_request request_from(const struct options *options) {
    struct exploration_request request = {
        .asked = {.program = options->program, .query = explore_query(options)},
        .options = {.most_runs = options->most_runs, .bounded = options->bounded},
    };
    if (has_option(options, OPTION_SAVE_BASELINE)) {
        require_storable_samples(operands_after_command(options));
        for (size_t i = 0; i < options->bounded.count; i++)
            require_utf8(options->bounded.items[i], "Write * in place of its odd bytes");
        request.saved_checks = stored_checks_in(options->texts[OPTION_SAVE_BASELINE]);
    }
    fail_on(read_samples(NULL, operands_after_command(options), &request.samples));
    return request;
}

enum exit_code command_explore(const struct options *options) {
    struct exploration_request request = request_from(options);
    const struct query *query = &request.asked.query;
    const char *save_folder = options->texts[OPTION_SAVE];
    if (save_folder)
        require_place_for_inputs(save_folder);

    FILE *remarks = stream_for_remarks(options);
    struct exploration result = explore_with_early_results(request, remarks);
    fail_on(result.problem);
    /* The advice is of use only where the search seems to have missed something. */
    bool lacks_a_shape = result.queries.count == 0 || result.count.untested.count > 0;
    if (!result.notices_damage && lacks_a_shape)
        note("%s accepted every damaged sample, so valid input could not be told from junk, and "
             "keywords from other words. If it can exit with an error on bad input, have it do so",
             case_text(options->program.name));
    struct answer answer = exploration_answer(&result, query);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_exploration(options->texts[OPTION_SAVE_BASELINE], operands_after_command(options),
                         &request, &result);

    bool is_json = has_option(options, OPTION_JSON);
    if (is_json)
        print_exploration_as_json(options, query, &result, answer.records);
    else
        view_shapes(&result);
    if (save_folder)
        save_overflowing_inputs(save_folder, &result, remarks);
    bool printed_a_table = !is_json && answer.records.count > 0;
    if (printed_a_table)
        putchar('\n');
    enum exit_code code = conclude(answer);
    print_coverage(&result, remarks);
    return code;
}
