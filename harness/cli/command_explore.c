/* `recbench explore`: finds shapes in a program's sample inputs, and gives a verdict on each. */
#include "cli/commands.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/replace_file.h"
#include "cli/conclusion.h"
#include "cli/repeat_commands.h"
#include "cli/result_files.h"
#include "cli/samples.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/describe_program.h"
#include "program/explore/exploration.h"
#include "results/final_verdicts.h"

/* Returns the first of overflow-1, overflow-2 and so on that the folder does not have yet. */
static const char *next_free_path(const char *folder) {
    unsigned number = 1;
    while (true) {
        const char *path = permanent_text("%s/overflow-%u", folder, number);
        if (!path_is_taken(path))
            return path;
        number++;
    }
}

/* The shapes that overflow come first in an exploration. */
static size_t count_overflowing_shapes(const struct exploration *result) {
    size_t count = 0;
    while (count < result->queries.count && result->answers[count].overflow.stack_bytes != 0)
        count++;
    return count;
}

static void save_overflowing_inputs(const char *folder, const struct exploration *result,
                                    FILE *stream) {
    size_t count = count_overflowing_shapes(result);
    if (count == 0)
        note("nothing was saved: no shape overflowed");
    for (size_t i = 0; i < count; i++) {
        const struct program_query *shape_query = &result->queries.items[i];
        const char *command = save_overflow(&shape_query->program, &shape_query->query,
                                            result->answers[i].overflow, next_free_path(folder));
        if (!command)
            continue;
        if (i == 0)
            fputs("\nSaved inputs. These show the overflows:\n", stream);
        fprintf(stream, "%s\n", command);
    }
}

/* Safe verdicts on all the shapes do not make a program safe if a sample itself overflows, or if
 * the search for shapes was incomplete. This adds a line to `unmet` for each such reason. */
static void add_reasons_to_doubt_safety(const struct exploration *result, struct names *unmet) {
    for (size_t i = 0; i < result->crashes.count; i++) {
        const char *sample = shape_sample(result->crashes.items[i].name.shape);
        APPEND(*unmet, permanent_text("expected a safe verdict, and %s overflows", sample));
    }
    if (result->basis.untried > 0)
        APPEND(*unmet, "expected a safe verdict, and some constructs were not tried");
    bool found_nothing = result->queries.count == 0 && result->crashes.count == 0;
    if (found_nothing && !result->notices_damage)
        APPEND(*unmet, "expected a safe verdict, and no shape was found in a program that accepts "
                       "anything. Have it exit with an error on bad input");
}

/* Joins the answers for all the shapes, and the records of the samples that overflow. */
static struct answer overall_answer(const struct exploration *result, const struct query *query) {
    struct answer answer = joined_answers(result->answers, result->queries.count);
    APPEND_ALL(answer.records, result->crashes);
    bool must_be_safe = query->expects_safe || query->max_stack != 0;
    if (must_be_safe)
        add_reasons_to_doubt_safety(result, &answer.unmet);
    return answer;
}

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
    if (query->expects_safe || query->max_stack != 0)
        add_reasons_to_doubt_safety(result, &context.unmet);
    MAKE_PERMANENT(context.unmet);
    add_repeat_commands(options, query, records);
    print_results(context, records);
}

/* Says what the search cannot find, and how much it tried. */
static void print_coverage(const struct exploration *result, FILE *stream) {
    fputs("Repetition cannot make length fields, indentation or names that must differ. For "
          "those, use `recbench threshold --generate`.\n",
          stream);
    fprintf(stream, "%s\n", basis_text(result));
}

enum exit_code command_explore(const struct options *options) {
    struct query query = explore_query(options);
    struct samples samples = read_samples(operands_after_command(options));
    const char *save_folder = options->texts[OPTION_SAVE];
    if (save_folder) {
        fail_on(folder_create(save_folder));
        fail_on(file_check_room(next_free_path(save_folder)));
    }

    struct program_query program_query = {.program = options->program, .query = query};
    struct exploration result = explore_program(program_query, samples, options->most_runs);
    fail_on(result.problem);
    for (size_t i = 0; i < result.queries.count; i++)
        finalise_verdicts(result.answers[i].records);
    if (!result.notices_damage)
        note("%s accepted every damaged sample, so valid input could not be told from junk, and "
             "keywords from other words. If it can exit with an error on bad input, have it do so",
             case_text(options->program.name));
    struct answer answer = overall_answer(&result, &query);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_answers(options->texts[OPTION_SAVE_BASELINE], &options->program, &query,
                     answer.records);

    bool is_json = has_option(options, OPTION_JSON);
    if (is_json)
        print_exploration_as_json(options, &query, &result, answer.records);
    else
        view_shapes(&result);
    FILE *remarks = stream_for_remarks(options);
    if (save_folder)
        save_overflowing_inputs(save_folder, &result, remarks);
    bool printed_a_table = !is_json && answer.records.count > 0;
    if (printed_a_table)
        putchar('\n');
    print_coverage(&result, remarks);
    return conclude(answer);
}
