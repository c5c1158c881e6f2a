/* The commands that measure depth, of cases or of a program. */
#include "cli/commands.h"

#include "analysis/growth.h"
#include "cli/conclusion.h"
#include "cli/saved_input.h"
#include "cli/views.h"
#include "measure/depth.h"
#include "measure/pool.h"
#include "model/memory.h"
#include "subject/case.h"

#include <string.h>

/* What a command measures: some cases, or else one program. */
struct survey {
    const struct options *options;
    struct selection chosen;
    const struct selection *selection; /* NULL for a program */
    struct cases cases;
    struct sizes sizes;
    const char **shortfalls; /* from --at-least, for each record */
    struct saved_input saved;
};

/* Added at the end of a command line, these would leave a gate switched off. */
static void note_misplaced_options(struct names command) {
    static const char *const gating[] = {"--expect", "--at-least", "--stack"};
    for (size_t i = 0; i < command.count; i++) {
        struct text name = text_of("%.*s", (int)strcspn(command.items[i], "="), command.items[i]);
        for (size_t k = 0; k < COUNT_OF(gating); k++)
            if (same_text(name.chars, gating[k]))
                note("%s comes after --, so it goes to the program. If it is for recbench, put it "
                     "before",
                     gating[k]);
    }
}

static void choose_subjects(struct survey *survey) {
    const struct options *options = survey->options;
    if (measures_a_program(options)) {
        note_misplaced_options(options->program.command);
        return;
    }
    survey->chosen = select_of_function(options);
    survey->selection = &survey->chosen;
    survey->cases = runnable_cases(survey->selection, has_option(options, OPTION_STRATEGY));
}

static size_t subject_count(const struct survey *survey) {
    return survey->selection ? survey->cases.count : 1;
}

static struct logbook open_subject(const struct survey *survey, size_t position) {
    const struct options *options = survey->options;
    return logbook_open(
        survey->selection
            ? &case_open(&survey->selection->catalog, survey->cases.items[position])->subject
            : program_open(&options->program, options->limits),
        options->limits);
}

static struct records measure_each(struct survey *survey, task_fn *measure) {
    struct records records = {0};
    pool_run(measure, survey, subject_count(survey), survey->options->limits, &records);
    return records;
}

static enum exit_code conclude(const struct survey *survey, struct records records) {
    if (survey->selection)
        note_limits_of(survey->selection);
    return name_faults(records);
}

static void take_stack(void *context, size_t position, struct records *records) {
    const struct survey *survey = context;
    const struct built_case *item = survey->selection ? survey->cases.items[position] : NULL;
    struct logbook book = open_subject(survey, position);
    for (size_t i = 0; i < survey->sizes.count; i++)
        if (!item || !is_hopeless(survey->options, item, survey->sizes.items[i]))
            APPEND(*records, measure_stack(&book, survey->sizes.items[i],
                                           !item || item->function->has_reference));
    logbook_close(&book);
}

enum exit_code command_stack(const struct options *options) {
    struct survey survey = {.options = options};
    choose_subjects(&survey);
    survey.sizes = select_sizes(options, survey.selection);
    for (size_t i = 0; !survey.selection && i < survey.sizes.count; i++)
        require_input_fits(&options->program.input, survey.sizes.items[i]);
    struct records records = measure_each(&survey, take_stack);
    if (!printed_as_json(options, survey.selection, records))
        view_stack(records);
    return conclude(&survey, records);
}

static void take_growth(void *context, size_t position, struct records *records) {
    const struct survey *survey = context;
    struct logbook book = open_subject(survey, position);
    APPEND(*records, measure_growth(&book, &survey->options->request));
    logbook_close(&book);
}

static enum growth_class expected_growth(const struct options *options) {
    struct names classes = {(const char **)growth_class_names + GROWTH_CONSTANT,
                            GROWTH_CLASSES - GROWTH_CONSTANT};
    const char *name = names_require(classes, options->texts[OPTION_EXPECT], "growth class");
    enum growth_class kind = GROWTH_CONSTANT;
    while (growth_class_names[kind] != name)
        kind++;
    return kind;
}

enum exit_code command_growth(const struct options *options) {
    bool expects = has_option(options, OPTION_EXPECT);
    enum growth_class expected = expects ? expected_growth(options) : GROWTH_NO_CLASS;
    struct survey survey = {.options = options};
    choose_subjects(&survey);
    struct records records = measure_each(&survey, take_growth);
    if (!printed_as_json(options, survey.selection, records))
        view_growth(survey.chosen.cases, records);
    enum exit_code code = conclude(&survey, records);
    for (const struct record *each = records.items; expects && each < records.items + records.count;
         each++)
        if (!grows_at_most(each, expected)) {
            note("%s: expected %s growth at most, and got %s", case_text(each->name).chars,
                 growth_class_names[expected],
                 growth_class_names[each->growth.kind] ?: status_text(each).chars);
            code = EXIT_FAULT_FOUND;
        }
    return code;
}

static void take_thresholds(void *context, size_t position, struct records *records) {
    struct survey *survey = context;
    const struct options *options = survey->options;
    struct request request = options->request;
    request.wants_cycle = !survey->selection || has_option(options, OPTION_FRAMES);
    struct logbook book = open_subject(survey, position);
    for (size_t i = 0; i < options->stacks.count; i++)
        APPEND(*records,
               measure_threshold(&book, &request, options->stacks.items[i],
                                 &survey->shortfalls[position * options->stacks.count + i]));
    if (has_option(options, OPTION_SAVE))
        survey->saved = save_overflowing_input(options, &book, *records);
    logbook_close(&book);
}

static bool meets_expectations(const struct survey *survey, struct records records) {
    const struct options *options = survey->options;
    bool met = true;
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        struct text whom = text_of("%s, on %s", case_text(record->name).chars,
                                   size_text((double)record->stack_limit_bytes).chars);
        if (has_option(options, OPTION_AT_LEAST) && survey->shortfalls[i]) {
            note("%s: expected to complete up to n = %s, and %s", whom.chars,
                 count_text(options->request.at_least).chars, survey->shortfalls[i]);
            met = false;
        }
        if (has_option(options, OPTION_EXPECT) && !is_safe(record->threshold.verdict)) {
            note("%s: expected a safe verdict, and got %s", whom.chars,
                 verdict_names[record->threshold.verdict]);
            met = false;
        }
    }
    return met;
}

enum exit_code command_threshold(const struct options *options) {
    if (has_option(options, OPTION_EXPECT))
        names_require((struct names){(const char *[]){"safe"}, 1}, options->texts[OPTION_EXPECT],
                      "expectation");
    if (has_option(options, OPTION_SAVE))
        require_place_to_save(options);
    struct survey survey = {.options = options};
    choose_subjects(&survey);
    if (survey.selection && has_option(options, OPTION_AT_LEAST))
        require_result_fits(options, survey.selection, options->request.at_least);
    else if (has_option(options, OPTION_AT_LEAST))
        require_input_fits(&options->program.input, options->request.at_least);
    survey.shortfalls =
        resize(NULL, subject_count(&survey) * options->stacks.count, sizeof(char *));
    struct records records = measure_each(&survey, take_thresholds);
    bool is_json = printed_as_json(options, survey.selection, records);
    if (!is_json)
        view_threshold(records);
    if (has_option(options, OPTION_SAVE))
        show_saved_input(options, survey.saved, is_json ? stderr : stdout);
    enum exit_code code = conclude(&survey, records);
    return meets_expectations(&survey, records) ? code : EXIT_FAULT_FOUND;
}
