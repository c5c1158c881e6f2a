/* `stack`, `growth` and `threshold`: the commands that measure the stack depth of cases or of a
 * program. Each makes a query from its options, has it answered, and shows the answer. */
#include "cli/commands.h"

#include "base/memory.h"
#include "base/replace_file.h"
#include "benchmark/case_query.h"
#include "cli/conclusion.h"
#include "cli/repeat_commands.h"
#include "cli/result_files.h"
#include "cli/shell_commands.h"
#include "cli/views.h"
#include "program/program_query.h"
#include "results/final_verdicts.h"

/* ---- What the three commands share */

static struct selection select_subjects(const struct options *options) {
    if (measures_a_program(options))
        return (struct selection){.kind = SUBJECT_PROGRAM};
    return select_of_function(options);
}

/* Returns a query with the limits that the options set. It asks for no measure yet. */
static struct query query_from(const struct options *options) {
    struct query query = BLANK_QUERY;
    query.limits = options->limits;
    query.up_to = options->up_to;
    query.at_least = options->at_least;
    query.wants_cycle = measures_a_program(options) || has_option(options, OPTION_FRAMES);
    return query;
}

/* Returns those of the wanted sizes at which the case can be expected to finish. */
static struct sizes sizes_for_case(const struct options *options, const struct built_case *item,
                                   struct sizes wanted) {
    struct sizes kept = {0};
    for (size_t i = 0; i < wanted.count; i++)
        if (!is_left_out_as_exponential(options, item, wanted.items[i]))
            APPEND(kept, wanted.items[i]);
    return kept;
}

static struct answer answer_for_cases(const struct options *options,
                                      const struct selection *selection,
                                      const struct query *query) {
    struct cases cases = runnable_cases_with_notes(options, selection);
    struct case_queries queries = {0};
    for (size_t i = 0; i < cases.count; i++) {
        struct case_query case_query = {
            .catalog = &selection->catalog,
            .item = cases.items[i],
            .query = *query,
        };
        case_query.query.sizes = sizes_for_case(options, cases.items[i], query->sizes);
        APPEND(queries, case_query);
    }
    struct answer *answers = answer_case_queries(queries);
    return joined_answers(answers, queries.count);
}

static struct answer answer_for_program(const struct options *options, const struct query *query) {
    bool query_needs_n = query->sizes.count > 0 || query->stacks.count > 0 || query->asks_growth;
    struct program program = options->program;
    program.has_no_n = !query_needs_n;
    return answer_program_query(&program, query);
}

/* Answers the query for each selected subject, and joins the answers. It fails on any problem. */
static struct answer answer_for_selection(const struct options *options,
                                          const struct selection *selection,
                                          const struct query *query) {
    struct answer answer;
    if (selection->kind == SUBJECT_CASE)
        answer = answer_for_cases(options, selection, query);
    else
        answer = answer_for_program(options, query);
    fail_on(answer.problem);
    finalise_verdicts(answer.records);
    if (has_option(options, OPTION_JSON))
        add_repeat_commands(options, query, answer.records);
    return answer;
}

/* ---- stack */

enum exit_code command_stack(const struct options *options) {
    struct selection selection = select_subjects(options);
    struct query query = query_from(options);
    query.sizes = select_sizes(options, &selection);
    bool needs_n = !measures_a_program(options) || depends_on_n(&options->program);
    if (needs_n && query.sizes.count == 0)
        fail("stack needs FUNCTION N..., as in: recbench stack sum 1000. Only a program in which "
             "nothing depends on n goes without N");

    struct answer answer = answer_for_selection(options, &selection, &query);
    if (has_option(options, OPTION_JSON)) {
        print_selection_results(options, &selection, answer.records);
    } else {
        view_stack(answer.records);
        view_cycles(answer.records);
    }
    note_caveats(&selection);
    return conclude(answer);
}

/* ---- growth */

static enum growth_class expected_growth(const struct options *options) {
    if (!has_option(options, OPTION_EXPECT))
        return GROWTH_NO_CLASS;
    struct names classes = {0};
    for (enum growth_class kind = GROWTH_CONSTANT; kind < GROWTH_CLASSES; kind++)
        APPEND(classes, growth_class_names[kind]);
    size_t position =
        names_require_position(classes, options->texts[OPTION_EXPECT], "growth class");
    names_free(&classes);
    /* The list began at GROWTH_CONSTANT, since GROWTH_NO_CLASS has no name. */
    return (enum growth_class)(GROWTH_CONSTANT + position);
}

enum exit_code command_growth(const struct options *options) {
    struct query query = query_from(options);
    query.asks_growth = true;
    query.expected_growth = expected_growth(options);
    struct selection selection = select_subjects(options);

    struct answer answer = answer_for_selection(options, &selection, &query);
    if (has_option(options, OPTION_JSON))
        print_selection_results(options, &selection, answer.records);
    else
        view_growth(&selection, answer.records);
    note_caveats(&selection);
    return conclude(answer);
}

/* ---- threshold */

struct query threshold_query(const struct options *options) {
    struct query query = query_from(options);
    query.stacks = options->stacks;
    query.max_stack = options->max_stack;
    query.wants_reliable_overflow = has_option(options, OPTION_SAVE);

    if (has_option(options, OPTION_EXPECT)) {
        const char *safe = "safe";
        struct names expectations = {.items = &safe, .count = 1};
        names_require(expectations, options->texts[OPTION_EXPECT], "expectation");
        query.expects_safe = true;
    }
    if (has_option(options, OPTION_SAVE_BASELINE)) {
        if (!measures_a_program(options))
            fail("--save-baseline here is for a program. For cases, use `recbench bench "
                 "--save-baseline`");
        require_place_for_answers(options->texts[OPTION_SAVE_BASELINE], &options->program);
        query.wants_any_cycle = true;
    }
    return query;
}

/* The search may be long, so whatever would stop --save is found before it starts. */
static void require_place_for_input(const struct program *program, const char *path) {
    if (!shape_makes_input(program->input))
        fail("--save has no input to write: give --open and --close, or --generate");
    if (path_is_taken(path))
        fail("--save %s: it exists already, and is never overwritten", path);
    fail_on(file_check_room(path));
}

static void save_overflowing_input(const struct options *options, const struct query *query,
                                   struct reliable_overflow overflow) {
    const char *command =
        save_overflow(&options->program, query, overflow, options->texts[OPTION_SAVE]);
    if (command)
        fprintf(stream_for_remarks(options),
                "\nSaved the input for n = %s. This shows the overflow:\n%s\n",
                count_text(overflow.n), command);
}

enum exit_code command_threshold(const struct options *options) {
    struct query query = threshold_query(options);
    if (has_option(options, OPTION_SAVE))
        require_place_for_input(&options->program, options->texts[OPTION_SAVE]);
    struct selection selection = select_subjects(options);
    if (has_option(options, OPTION_AT_LEAST))
        require_n_fits(options, &selection, options->at_least);

    struct answer answer = answer_for_selection(options, &selection, &query);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_answers(options->texts[OPTION_SAVE_BASELINE], &options->program, &query,
                     answer.records);
    if (has_option(options, OPTION_JSON))
        print_selection_results(options, &selection, answer.records);
    else
        view_threshold(answer.records);
    if (has_option(options, OPTION_SAVE))
        save_overflowing_input(options, &query, answer.overflow);
    note_caveats(&selection);
    return conclude(answer);
}
