/* The commands that measure depth, of cases or of a program. Each makes a query. */
#include "cli/commands.h"

#include "base/memory.h"
#include "base/replace_file.h"
#include "benchmark/case_query.h"
#include "cli/conclusion.h"
#include "cli/result_files.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/program_query.h"
#include "results/final_verdicts.h"

#include <sys/stat.h>

static struct selection select_subjects(const struct options *options) {
    return measures_a_program(options) ? (struct selection){.kind = SUBJECT_PROGRAM}
                                       : select_of_function(options);
}

static struct query query_from(const struct options *options) {
    struct query query = USUAL_QUERY;
    query.limits = options->limits;
    query.up_to = options->up_to;
    query.at_least = options->at_least;
    query.wants_cycle = measures_a_program(options) || has_option(options, OPTION_FRAMES);
    return query;
}

/* The sizes at which this case is measured. */
static struct sizes sizes_for_case(const struct options *options, const struct built_case *item,
                                   struct sizes asked) {
    struct sizes kept = {0};
    for (size_t i = 0; i < asked.count; i++)
        if (!is_left_out_as_exponential(options, item, asked.items[i]))
            APPEND(kept, asked.items[i]);
    return kept;
}

static struct answer ask_cases(const struct options *options, const struct selection *selection,
                               const struct query *query) {
    struct cases cases = runnable_cases(selection, has_option(options, OPTION_STRATEGY));
    struct case_queries queries = {0};
    for (size_t i = 0; i < cases.count; i++) {
        struct case_query asked = {&selection->catalog, cases.items[i], *query};
        asked.query.sizes = sizes_for_case(options, cases.items[i], query->sizes);
        APPEND(queries, asked);
    }
    return joined_answers(answer_case_queries(queries), queries.count);
}

static struct answer ask_program(const struct options *options, const struct query *query) {
    struct program program = options->program;
    program.has_no_n = !query->sizes.count && !query->stacks.count && !query->asks_growth;
    return answer_program_query(&program, query);
}

/* Answers the query for each selected subject, and joins the answers. */
static struct answer ask(const struct options *options, const struct selection *selection,
                         struct query query) {
    struct answer answer = selection->kind == SUBJECT_CASE ? ask_cases(options, selection, &query)
                                                           : ask_program(options, &query);
    fail_on(answer.problem);
    finalise_verdicts(answer.records);
    return answer;
}

enum exit_code command_stack(const struct options *options) {
    struct selection selection = select_subjects(options);
    struct query query = query_from(options);
    query.sizes = select_sizes(options, &selection);
    if (!query.sizes.count && (!measures_a_program(options) || depends_on_n(&options->program)))
        fail("stack needs FUNCTION N..., as in: recbench stack sum 1000. Only a program in which "
             "nothing depends on n goes without N");
    struct answer answer = ask(options, &selection, query);
    if (!printed_as_json(options, &selection, answer.records)) {
        view_stack(answer.records);
        view_cycles(answer.records);
    }
    note_limits_of(&selection);
    return conclude(answer);
}

static enum growth_class expected_growth(const struct options *options) {
    if (!has_option(options, OPTION_EXPECT))
        return GROWTH_NO_CLASS;
    struct names classes = {(const char **)growth_class_names + GROWTH_CONSTANT,
                            GROWTH_CLASSES - GROWTH_CONSTANT};
    const char *name = names_require(classes, options->texts[OPTION_EXPECT], "growth class");
    enum growth_class kind = GROWTH_CONSTANT;
    while (growth_class_names[kind] != name)
        kind++;
    return kind;
}

enum exit_code command_growth(const struct options *options) {
    struct query query = query_from(options);
    query.asks_growth = true;
    query.expected_growth = expected_growth(options);
    struct selection selection = select_subjects(options);
    struct answer answer = ask(options, &selection, query);
    if (!printed_as_json(options, &selection, answer.records))
        view_growth(&selection, answer.records);
    note_limits_of(&selection);
    return conclude(answer);
}

struct query threshold_query(const struct options *options) {
    struct query query = query_from(options);
    query.stacks = options->stacks;
    query.max_stack = options->max_stack;
    query.expects_safe = has_option(options, OPTION_EXPECT);
    query.wants_reliable_overflow = has_option(options, OPTION_SAVE);
    if (query.expects_safe)
        names_require((struct names){(const char *[]){"safe"}, 1}, options->texts[OPTION_EXPECT],
                      "expectation");
    query.wants_any_cycle = has_option(options, OPTION_SAVE_BASELINE);
    if (has_option(options, OPTION_SAVE_BASELINE)) {
        if (!measures_a_program(options))
            fail("--save-baseline here is for a program. For cases, use `recbench bench "
                 "--save-baseline`");
        require_place_for_answers(options->texts[OPTION_SAVE_BASELINE], &options->program);
    }
    return query;
}

static void require_place_to_save(const struct options *options, const char *path) {
    if (!shape_makes_input(options->program.input))
        fail("--save has no input to write: give --open and --close, or --generate");
    if (lstat(path, &(struct stat){0}) == 0)
        fail("--save %s: it exists already, and is never overwritten", path);
    fail_on(file_check_room(path));
}

enum exit_code command_threshold(const struct options *options) {
    struct query query = threshold_query(options);
    const char *save_as = options->texts[OPTION_SAVE];
    if (save_as)
        require_place_to_save(options, save_as);
    struct selection selection = select_subjects(options);
    if (has_option(options, OPTION_AT_LEAST))
        require_n_fits(options, &selection, options->at_least);
    struct answer answer = ask(options, &selection, query);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_answers(options->texts[OPTION_SAVE_BASELINE], &options->program, &query,
                     answer.records);
    bool is_json = printed_as_json(options, &selection, answer.records);
    if (!is_json)
        view_threshold(answer.records);
    const char *command =
        save_as ? save_overflow(&options->program, &query, answer.overflow, save_as) : NULL;
    if (command)
        fprintf(is_json ? stderr : stdout,
                "\nSaved the input for n = %s. This shows the overflow:\n%s\n",
                count_text(answer.overflow.n), command);
    note_limits_of(&selection);
    return conclude(answer);
}
