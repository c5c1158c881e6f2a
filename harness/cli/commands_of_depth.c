/* The commands that measure depth, of cases or of a program. Each makes a list of questions. */
#include "cli/commands.h"

#include "cli/conclusion.h"
#include "cli/saved_input.h"
#include "cli/views.h"
#include "measure/question.h"
#include "model/memory.h"

#include <string.h>

/* Added at the end of a command line, these would leave a gate switched off. */
static void note_misplaced_options(struct names command) {
    static const char *const gating[] = {"--expect", "--at-least", "--stack", "--max-stack"};
    for (size_t i = 0; i < command.count; i++) {
        struct text name = text_of("%.*s", (int)strcspn(command.items[i], "="), command.items[i]);
        for (size_t k = 0; k < COUNT_OF(gating); k++)
            if (same_text(name.chars, gating[k]))
                note("%s comes after --, so it goes to the program. If it is for recbench, put it "
                     "before",
                     gating[k]);
    }
}

static struct selection select_subjects(const struct options *options) {
    if (!measures_a_program(options))
        return select_of_function(options);
    note_misplaced_options(options->program.command);
    return (struct selection){.kind = SUBJECT_PROGRAM};
}

/* A copy of the question for each subject. */
static struct questions questions_for(const struct options *options,
                                      const struct selection *selection, struct question question) {
    struct questions questions = {0};
    question.kind = selection->kind;
    question.limits = options->limits;
    question.request = options->request;
    question.request.wants_cycle =
        question.kind != SUBJECT_CASE || has_option(options, OPTION_FRAMES);
    question.program = options->program;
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
    struct answer *answers = answer_questions(questions), all = {.saved = answers[0].saved};
    for (const struct answer *each = answers; each < answers + questions.count; each++) {
        fail_on(each->problem);
        APPEND_ALL(all.records, each->records);
        APPEND_ALL(all.unmet, each->unmet);
    }
    return all;
}

static enum exit_code conclude(const struct selection *selection, struct answer answer) {
    note_limits_of(selection);
    enum exit_code code = name_faults(answer.records);
    for (size_t i = 0; i < answer.unmet.count; i++)
        note("%s", answer.unmet.items[i]);
    return answer.unmet.count ? EXIT_FAULT_FOUND : code;
}

enum exit_code command_stack(const struct options *options) {
    struct selection selection = select_subjects(options);
    struct answer answer =
        ask(options, &selection, (struct question){.sizes = select_sizes(options, &selection)});
    if (!printed_as_json(options, &selection, answer.records))
        view_stack(answer.records);
    return conclude(&selection, answer);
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
    struct question question = {.asks_growth = true, .expected_growth = expected_growth(options)};
    struct selection selection = select_subjects(options);
    struct answer answer = ask(options, &selection, question);
    if (!printed_as_json(options, &selection, answer.records))
        view_growth(&selection, answer.records);
    return conclude(&selection, answer);
}

enum exit_code command_threshold(const struct options *options) {
    struct question question = {.stacks = options->stacks,
                                .max_stack = options->max_stack,
                                .expects_safe = has_option(options, OPTION_EXPECT),
                                .save_as = options->texts[OPTION_SAVE]};
    if (question.expects_safe)
        names_require((struct names){(const char *[]){"safe"}, 1}, options->texts[OPTION_EXPECT],
                      "expectation");
    if (question.save_as)
        require_place_to_save(options);
    struct selection selection = select_subjects(options);
    if (has_option(options, OPTION_AT_LEAST))
        require_n_fits(options, &selection, options->request.at_least);
    struct answer answer = ask(options, &selection, question);
    bool is_json = printed_as_json(options, &selection, answer.records);
    if (!is_json)
        view_threshold(answer.records);
    if (question.save_as)
        show_saved_input(options, answer.saved, is_json ? stderr : stdout);
    return conclude(&selection, answer);
}
