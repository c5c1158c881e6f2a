/* The checks of a command line that depend on its command. options.c has checked each value. */
#include "cli/usage.h"

#include "base/memory.h"
#include "program/runs/turns.h"

#include <string.h>

/* Fails if one of the `refused` options was given. The reason is worded to follow its name. */
static void refuse_options(const struct options *options, option_set refused, const char *reason) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (has_option(options, id) && (refused & BIT(id)))
            fail("--%s %s", option_specs[id].name, reason);
}

static bool accepts(const struct command *command, enum option_id id) {
    return command->options & BIT(id);
}

static void require_accepted_options(const struct options *options, const struct command *command) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (has_option(options, id) && !accepts(command, id))
            fail("%s does not take --%s. See recbench %s --help", command->name,
                 option_specs[id].name, command->name);
    if (has_option(options, OPTION_JSON) && has_option(options, OPTION_MARKDOWN))
        fail("choose --json or --markdown, not both");

    bool finds_thresholds = command->run == command_threshold || command->run == command_explore;
    if (options->stacks.count > 1 && !finds_thresholds)
        fail("%s takes one --stack. Only threshold and explore take a list", command->name);
}

/* An option at the very end of a command line goes to the program. If it was meant to set an
 * expectation, the command would pass without having checked it, so the user is told. */
static void note_misplaced_options(struct names program_words) {
    static const char *const gate_options[] = {"--expect", "--at-least", "--stack", "--max-stack"};
    for (size_t i = 0; i < program_words.count; i++) {
        const char *name = option_without_value(program_words.items[i]);
        for (size_t k = 0; k < COUNT_OF(gate_options); k++)
            if (same_text(name, gate_options[k]))
                note("%s comes after --, so it goes to the program. If it is for recbench, put it "
                     "before",
                     name);
    }
}

static const struct shape *input_shape(const struct options *options) {
    struct shape_spelling spelling = {.generator = options->texts[OPTION_GENERATE]};
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        spelling.parts[part] = options->texts[OPTION_PREFIX + part];
    return shape_parse(spelling);
}

/* Takes the words after -- as the command line of the program to measure. */
static void set_up_program(struct options *options) {
    const char *executable = options->after_dashes.items[0];
    const char *name = options->texts[OPTION_NAME] ?: basename(executable);
    if (*name == '\0')
        fail("'%.80s' is not a program", executable);

    struct program *program = &options->program;
    program->command = options->after_dashes;
    program->input = input_shape(options);
    program->name = (struct case_name){
        .kind = SUBJECT_PROGRAM,
        .function = name,
        .strategy = PROGRAM_LABEL,
        .build = PROGRAM_LABEL,
    };

    refuse_options(options, CASE_OPTIONS, "chooses cases, so it does not go with a program");
    if (program->input_like && !shape_makes_input(program->input))
        fail("--input-like has no input to name: give --open and --close, or --generate");
    note_misplaced_options(program->command);
    if (has_option(options, OPTION_GENERATE))
        refuse_options(options, NEST_OPTIONS, "and --generate both make the input: choose one");
}

static void refuse_what_needs_a_program(const struct options *options) {
    refuse_options(options, PROGRAM_OPTIONS, "is for a program: put its command line after --");
    if (options->limits.stack_bytes == UNLIMITED_STACK)
        fail("--stack unlimited is for a program. A case runs on a thread, which needs a size");
}

static void require_operand_count(const struct options *options, const struct command *command) {
    size_t fewest = command->fewest_operands;
    size_t most = command->most_operands;
    /* A program takes the place of the operand FUNCTION. */
    if (measures_a_program(options) && takes_a_function(command)) {
        fewest--;
        most--;
    }

    struct names operands = operands_after_command(options);
    if (operands.count < fewest)
        fail("%s needs %s, as in: recbench %s %s", command->name, command->operands, command->name,
             command->example);
    if (operands.count > most)
        fail("unexpected '%.80s'. For example: recbench %s %s", operands.items[most], command->name,
             command->example);
}

void fit_options_to_command(struct options *options, const struct command *command) {
    bool has_words_after_dashes = options->after_dashes.count > 0;
    if (command->run == command_time && has_words_after_dashes)
        fail("time is not offered for a program, only for strategies. hyperfine times whole "
             "commands");
    require_accepted_options(options, command);

    bool can_take_a_program = command->options & PROGRAM_OPTIONS;
    /* `check` finds its programs in the baseline file, so its --name needs none after --. */
    bool has_saved_programs = command->run == command_check;
    if (can_take_a_program && has_words_after_dashes) {
        set_up_program(options);
    } else if (!has_saved_programs) {
        refuse_what_needs_a_program(options);
        APPEND_ALL(options->operands, options->after_dashes);
    }
    require_operand_count(options, command);

    /* Users know what their own shapes do, but not what the pieces of a sample will do. */
    options->program.limits_writes =
        command->run == command_explore || has_option(options, OPTION_WRITES);
    if (has_option(options, OPTION_JOBS))
        choose_job_count(options->jobs);
}
