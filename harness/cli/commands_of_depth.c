/* The commands that measure depth, of cases or of a program. Each makes a list of questions. */
#include "cli/commands.h"

#include "cli/conclusion.h"
#include "cli/shell_commands.h"
#include "cli/result_files.h"
#include "cli/views.h"
#include "depth/answer.h"
#include "base/memory.h"

#include <sys/stat.h>

static struct selection select_subjects(const struct options *options) {
    return measures_a_program(options) ? (struct selection){.kind = SUBJECT_PROGRAM}
                                       : select_of_function(options);
}

static struct question question_from(const struct options *options) {
    struct question question = {.kind =
                                    measures_a_program(options) ? SUBJECT_PROGRAM : SUBJECT_CASE,
                                .program = options->program,
                                .limits = options->limits,
                                .request = options->request};
    question.request.wants_cycle =
        measures_a_program(options) || has_option(options, OPTION_FRAMES);
    return question;
}

/* A copy of the question for each subject. */
static struct questions questions_for(const struct options *options,
                                      const struct selection *selection, struct question question) {
    struct questions questions = {0};
    question.catalog = &selection->catalog;
    if (selection->kind != SUBJECT_CASE) {
        APPEND(questions, question);
        return questions;
    }
    struct cases cases = runnable_cases(selection, has_option(options, OPTION_STRATEGY));
    struct sizes sizes = question.sizes;
    for (size_t i = 0; i < cases.count; i++) {
        question.item = cases.items[i];
        question.sizes = (struct sizes){0};
        for (size_t s = 0; s < sizes.count; s++)
            if (!is_left_out_as_exponential(options, question.item, sizes.items[s]))
                APPEND(question.sizes, sizes.items[s]);
        APPEND(questions, question);
    }
    return questions;
}

/* Asks each subject, and joins their answers. */
static struct answer ask(const struct options *options, const struct selection *selection,
                         struct question question) {
    struct questions questions = questions_for(options, selection, question);
    struct answer all = joined_answers(answer_questions(questions), questions.count);
    fail_on(all.problem);
    return all;
}

enum exit_code command_stack(const struct options *options) {
    struct selection selection = select_subjects(options);
    struct question question = question_from(options);
    question.sizes = select_sizes(options, &selection);
    question.program.has_no_n = !question.sizes.count;
    if (question.program.has_no_n &&
        (!measures_a_program(options) || depends_on_n(&question.program)))
        fail("stack needs FUNCTION N..., as in: recbench stack sum 1000. Only a program in which "
             "nothing depends on n goes without N");
    struct answer answer = ask(options, &selection, question);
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
    struct question question = question_from(options);
    question.asks_growth = true;
    question.expected_growth = expected_growth(options);
    struct selection selection = select_subjects(options);
    struct answer answer = ask(options, &selection, question);
    if (!printed_as_json(options, &selection, answer.records))
        view_growth(&selection, answer.records);
    note_limits_of(&selection);
    return conclude(answer);
}

struct question threshold_question(const struct options *options) {
    struct question question = question_from(options);
    question.stacks = options->stacks;
    question.max_stack = options->max_stack;
    question.expects_safe = has_option(options, OPTION_EXPECT);
    question.wants_sure_overflow = has_option(options, OPTION_SAVE);
    if (question.expects_safe)
        names_require((struct names){(const char *[]){"safe"}, 1}, options->texts[OPTION_EXPECT],
                      "expectation");
    question.request.wants_any_cycle = has_option(options, OPTION_SAVE_BASELINE);
    if (has_option(options, OPTION_SAVE_BASELINE))
        require_place_for_answers(options->texts[OPTION_SAVE_BASELINE], &question);
    return question;
}

static void require_place_to_save(const struct options *options, const char *path) {
    if (!has_input(&options->program.input))
        fail("--save has no input to write: give --open and --close, or --generate");
    if (lstat(path, &(struct stat){0}) == 0)
        fail("--save %s: it exists already, and is never overwritten", path);
    fail_on(file_check_room(path));
}

enum exit_code command_threshold(const struct options *options) {
    struct question question = threshold_question(options);
    const char *save_as = options->texts[OPTION_SAVE];
    if (save_as)
        require_place_to_save(options, save_as);
    struct selection selection = select_subjects(options);
    if (has_option(options, OPTION_AT_LEAST))
        require_n_fits(options, &selection, options->request.at_least);
    struct answer answer = ask(options, &selection, question);
    if (has_option(options, OPTION_SAVE_BASELINE))
        save_answers(options->texts[OPTION_SAVE_BASELINE], &question, answer.records);
    bool is_json = printed_as_json(options, &selection, answer.records);
    if (!is_json)
        view_threshold(answer.records);
    const char *command = save_as ? save_overflow(&question, answer.sure, save_as) : NULL;
    if (command)
        fprintf(is_json ? stderr : stdout,
                "\nSaved the input for n = %s. This shows the overflow:\n%s\n",
                count_text(answer.sure.n).chars, command);
    note_limits_of(&selection);
    return conclude(answer);
}
