/* The text of `recbench --help` and of `recbench COMMAND --help`. */
#include "cli/help.h"

#include "base/memory.h"

void print_overview(FILE *stream) {
    fputs("recbench measures how deep a recursion can go, whether its tail call survived the\n"
          "compiler, and what each alternative to recursion costs.\n\nUsage: recbench COMMAND "
          "[OPTIONS]\n\n",
          stream);
    for (size_t i = 0; i < command_count; i++) {
        const struct command *command = &commands[i];
        fprintf(stream, "  %-11s%-19s%s\n", command->name, command->operands, command->summary);
    }
    fputs("\nstack, growth and threshold also measure any program: put its command line after --.\n"
          "`recbench COMMAND --help` gives its options, and `recbench --version` the version.\n"
          "Exit codes: 0 done; 1 a wrong value, crash, regression or failed expectation;\n"
          "2 bad usage, a bad file or a system failure; 3 eval or trace did not finish.\n\n"
          "Examples:\n  recbench threshold sum --stack 64K\n"
          "  recbench explore sample.json -- jq . {input}\n"
          "  recbench threshold --open '[' --close ']' -- jq . {input}\n",
          stream);
}

static void print_option(const struct option_spec *spec) {
    const char *short_form = spec->letter ? permanent_text("-%c,", spec->letter) : "";
    const char *long_form = permanent_text("--%s %s", spec->name, spec->value_name ?: "");
    printf("  %-4s%-23s%s\n", short_form, long_form, spec->help);
}

static void print_options(option_set shown) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (shown & BIT(id))
            print_option(&option_specs[id]);
}

/* Returns the options that the command's help lists under "For a program". */
static option_set options_for_programs(const struct command *command) {
    /* For `check`, --name chooses among the saved checks, so it is listed with the rest. */
    if (command->run == command_check)
        return 0;
    return command->options & PROGRAM_OPTIONS;
}

static void print_usage(const struct command *command) {
    printf("Usage: recbench %s ", command->name);
    if (*command->operands)
        printf("%s ", command->operands);
    fputs("[OPTIONS]", stdout);
    if (command->run == command_explore)
        fputs(" -- PROGRAM [ARGUMENT...]", stdout);
    putchar('\n');

    /* In the second form, a program takes the place of FUNCTION. */
    const char *other_operands = operands_after_function(command);
    if (other_operands && options_for_programs(command))
        printf("       recbench %s%s [OPTIONS] -- PROGRAM [ARGUMENT...]\n", command->name,
               other_operands);
}

void print_command_help(const struct command *command) {
    print_usage(command);
    printf("\n%s.\n", command->summary);
    if (command->details)
        puts(command->details);

    option_set for_programs = options_for_programs(command);
    option_set general = command->options & ~for_programs;
    puts("\nOptions:");
    print_options(general | BIT(OPTION_HELP));
    if (for_programs) {
        puts("\nFor a program. In its arguments, {n} becomes n, "
             "and {input} the path of a file that holds\n"
             "the input. Without {input}, the input is its standard input.");
        print_options(for_programs);
    }
    printf("\nExample:\n  recbench %s %s\n", command->name, command->example);
}
