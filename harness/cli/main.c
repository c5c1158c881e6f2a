/* The table of commands, their help, and dispatch. */
#include "base/memory.h"
#include "base/process.h"
#include "base/progress.h"
#include "base/version.h"
#include "cli/commands.h"

#include <errno.h>
#include <string.h>

#define CASE_OPTIONS (BIT(OPTION_STRATEGY) | BIT(OPTION_BUILD) | BIT(OPTION_IMPLS))
#define RUN (CASE_OPTIONS | BIT(OPTION_STACK) | BIT(OPTION_MEMORY) | BIT(OPTION_TIMEOUT))
#define MEASURE (RUN | BIT(OPTION_JSON))
#define DEPTH (MEASURE | (PROGRAM_OPTIONS & ~BIT(OPTION_SAVE)))
#define GATING                                                                                     \
    (BIT(OPTION_UP_TO) | BIT(OPTION_AT_LEAST) | BIT(OPTION_EXPECT) | BIT(OPTION_MAX_STACK) |       \
     BIT(OPTION_SAVE) | BIT(OPTION_SAVE_BASELINE))
#define INPUT_OPTIONS (BIT(OPTION_EXIT) - BIT(OPTION_PREFIX))

enum { ANY_NUMBER = 1 << 20 };

static const struct command {
    const char *name, *operands;
    size_t fewest, most;
    option_set options;
    command_fn *run;
    const char *summary, *details, *example;
} commands[] = {
    {"list", "", 0, 0, CASE_OPTIONS | BIT(OPTION_FUNCTION) | BIT(OPTION_JSON), command_list,
     "List the functions, strategies and builds", NULL, "-f fib"},
    {"eval", "FUNCTION N", 2, 2, MEASURE, command_eval, "Print the value in full",
     "By default: trampoline, at gcc-O2.", "fib 10000 -s accumulator"},
    {"stack", "FUNCTION N...", 1, ANY_NUMBER, DEPTH, command_stack,
     "Measure peak stack, peak heap and allocations",
     "By default: every strategy, at gcc-O2. With no N, a program is run once, as it is.",
     "sum 1000 10k -s naive,explicit-stack"},
    {"growth", "FUNCTION", 1, 1, DEPTH | BIT(OPTION_UP_TO) | BIT(OPTION_EXPECT), command_growth,
     "Find how the stack grows with n",
     "By default: every strategy, at gcc-O2. --expect takes the fastest growth to allow: "
     "constant,\n"
     "logarithmic, sublinear, linear or superlinear.",
     "tail-call -b all"},
    {"threshold", "FUNCTION", 1, 1, DEPTH | GATING | BIT(OPTION_FRAMES), command_threshold,
     "Find whether the stack overflows, and at which n",
     "By default: every strategy, at gcc-O2. --stack takes a list, such as 128K,1M,8M. --expect "
     "takes\n"
     "`safe`, which means that it fits or refuses in time.",
     "sum -s naive --stack 128K --at-least 1000"},
    {"explore", "SAMPLE...", 1, ANY_NUMBER,
     (DEPTH & ~CASE_OPTIONS & ~INPUT_OPTIONS) | GATING | BIT(OPTION_RUNS), command_explore,
     "Find the inputs that overflow a program, from ordinary ones",
     "A sample is an input file of up to 16 MiB, or a folder of them. The program is run on "
     "thousands\n"
     "of cut and repeated copies, so give an interpreter its parse-only option. --stack takes a "
     "list,\n"
     "and --expect takes `safe`.",
     "--stack 128K,8M samples -- dash -n {input}"},
    {"check", "FILE...", 1, ANY_NUMBER,
     BIT(OPTION_UPDATE) | BIT(OPTION_TOLERANCE) | BIT(OPTION_MARKDOWN) | BIT(OPTION_JSON) |
         BIT(OPTION_NAME),
     command_check, "Ask a baseline's questions again, and fail on a worse answer",
     "It runs the commands that FILE names, which `threshold` and `explore` store there with\n"
     "--save-baseline. After --, give another command to ask instead; its bytes are not gated.\n"
     "--name asks only the questions of that program.",
     "depth.json"},
    {"time", "FUNCTION N...", 2, ANY_NUMBER, MEASURE | BIT(OPTION_BASELINE) | BIT(OPTION_COLD),
     command_time, "Time strategies against a baseline", "By default: every strategy, at gcc-O2.",
     "sum 10000 -s accumulator,trampoline"},
    {"trace", "FUNCTION N", 2, 2, RUN | BIT(OPTION_LIMIT), command_trace,
     "Show each call with its arguments and its frame", "By default: naive, at gcc-O0.",
     "fib 10 -s accumulator"},
    {"asm", "FUNCTION", 1, 1, CASE_OPTIONS, command_asm,
     "Show the machine code, and mark the call or the jump", "By default: accumulator, at gcc-O2.",
     "sum -s accumulator -b all"},
    {"bench", "", 0, 0,
     MEASURE | BIT(OPTION_FUNCTION) | BIT(OPTION_OUTPUT) | BIT(OPTION_QUICK) |
         BIT(OPTION_THOROUGH) | BIT(OPTION_DETERMINISTIC) | BIT(OPTION_SAVE_BASELINE) |
         BIT(OPTION_LANGUAGES),
     command_bench, "Take every measure of every case, into DIR/results.json", NULL,
     "--quick -f sum -o sum-results"},
    {"compare", "OLD.json NEW.json", 2, 2,
     BIT(OPTION_TOLERANCE) | BIT(OPTION_MARKDOWN) | BIT(OPTION_JSON), command_compare,
     "Show what got worse and what got better", NULL,
     "results/baseline.json build/check/results.json"},
    {"convert", "FILE.json", 1, 1, 0, command_convert,
     "Check stored results, and print them in the current format", NULL, "results/baseline.json"},
};

static void print_overview(FILE *stream) {
    fputs("recbench measures how deep a recursion can go, whether its tail call survived the\n"
          "compiler, and what each way out costs.\n\nUsage: recbench COMMAND [OPTIONS]\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-11s%-19s%s\n", commands[i].name, commands[i].operands,
                commands[i].summary);
    fputs("\nstack, growth and threshold also measure any program: put its command line after --.\n"
          "`recbench COMMAND --help` gives its options, and `recbench --version` the version.\n"
          "Exit codes: 0 done; 1 a wrong value, crash, regression or failed expectation;\n"
          "2 bad usage, a bad file or a system failure; 3 eval or trace did not finish.\n\n"
          "Examples:\n  recbench threshold sum --stack 64K\n"
          "  recbench explore sample.json -- jq . {input}\n"
          "  recbench threshold --open '[' --close ']' -- jq . {input}\n",
          stream);
}

static bool takes_a_function(const struct command *command) {
    return strncmp(command->operands, "FUNCTION", strlen("FUNCTION")) == 0;
}

static void print_help(const struct command *command) {
    option_set for_programs =
        command->run == command_check ? 0 : command->options & PROGRAM_OPTIONS;
    printf("Usage: recbench %s %s%s[OPTIONS]%s\n", command->name, command->operands,
           *command->operands ? " " : "",
           command->run == command_explore ? " -- PROGRAM [ARGUMENT...]" : "");
    if (takes_a_function(command) && for_programs)
        printf("       recbench %s%s [OPTIONS] -- PROGRAM [ARGUMENT...]\n", command->name,
               command->operands + strlen("FUNCTION"));
    printf("\n%s.\n", command->summary);
    if (command->details)
        puts(command->details);
    puts("\nOptions:");
    options_print_help((command->options & ~for_programs) | BIT(OPTION_HELP));
    if (for_programs) {
        puts(
            "\nFor a program. In its arguments, {n} becomes n, and {input} the path of a file that "
            "holds\nthe input. Without {input}, the input is its standard input.");
        options_print_help(for_programs);
    }
    printf("\nExample:\n  recbench %s %s\n", command->name, command->example);
}

static const struct command *command_named(const char *typed) {
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i].name;
    const char *name = names_require((struct names){names, COUNT_OF(names)}, typed, "command");
    const struct command *command = commands;
    while (command->name != name)
        command++;
    return command;
}

static void refuse_options(const struct options *options, option_set refused, const char *reason) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (has_option(options, id) && refused & BIT(id))
            fail("--%s %s", option_name(id), reason);
}

/* Added at the end of a command line, these would leave a gate switched off. */
static void note_misplaced_options(struct names command) {
    static const char *const gating[] = {"--expect", "--at-least", "--stack", "--max-stack"};
    for (size_t i = 0; i < command.count; i++) {
        const char *name =
            permanent_text("%.*s", (int)strcspn(command.items[i], "="), command.items[i]);
        for (size_t k = 0; k < COUNT_OF(gating); k++)
            if (same_text(name, gating[k]))
                note("%s comes after --, so it goes to the program. If it is for recbench, put it "
                     "before",
                     gating[k]);
    }
}

static void settle_program(struct options *options) {
    struct program *program = &options->program;
    program->command = options->after_dashes;
    struct shape_spelling spelling = {.generator = options->texts[OPTION_GENERATE]};
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        spelling.parts[part] = options->texts[OPTION_PREFIX + part];
    program->input = shape_parse(spelling);
    const char *name = options->texts[OPTION_NAME] ?: basename(program->command.items[0]);
    program->name = (struct case_name){name, PROGRAM_LABEL, PROGRAM_LABEL, .kind = SUBJECT_PROGRAM};
    if (!*name)
        fail("'%.80s' is not a program", program->command.items[0]);
    refuse_options(options, CASE_OPTIONS, "chooses cases, so it does not go with a program");
    note_misplaced_options(program->command);
    if (spelling.generator)
        refuse_options(options, INPUT_OPTIONS & ~BIT(OPTION_GENERATE),
                       "and --generate both make the input: choose one");
}

static void settle_usage(const struct command *command, struct options *options) {
    if (command->run == command_time && options->after_dashes.count)
        fail("time is not offered for a program, only for strategies. hyperfine times whole "
             "commands");
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (has_option(options, id) && !(command->options & BIT(id)))
            fail("%s does not take --%s. See recbench %s --help", command->name, option_name(id),
                 command->name);
    if (has_option(options, OPTION_JSON) && has_option(options, OPTION_MARKDOWN))
        fail("choose --json or --markdown, not both");
    if (options->stacks.count > 1 && !(command->options & BIT(OPTION_MAX_STACK)))
        fail("%s takes one --stack. Only threshold and explore take a list", command->name);
    if (command->options & PROGRAM_OPTIONS && options->after_dashes.count) {
        settle_program(options);
    } else if (command->run != command_check) {
        refuse_options(options, PROGRAM_OPTIONS, "is for a program: put its command line after --");
        if (options->limits.stack_bytes == UNLIMITED_STACK)
            fail("--stack unlimited is for a program. A case runs on a thread, which needs a size");
        for (size_t i = 0; i < options->after_dashes.count; i++)
            APPEND(options->operands, options->after_dashes.items[i]);
    }
    /* A program takes the place of FUNCTION. */
    bool is_replaced = measures_a_program(options) && takes_a_function(command);
    size_t count = options->operands.count - 1 + is_replaced;
    if (count < command->fewest)
        fail("%s needs %s, as in: recbench %s %s", command->name, command->operands, command->name,
             command->example);
    if (count > command->most)
        fail("unexpected '%.80s'. For example: recbench %s %s",
             options->operands.items[command->most + !is_replaced], command->name,
             command->example);
}

static enum exit_code dispatch(struct options options) {
    struct names words = options.operands;
    bool says_help = words.count && strcmp(words.items[0], "help") == 0;
    bool help = says_help || has_option(&options, OPTION_HELP);
    if (has_option(&options, OPTION_VERSION)) {
        puts("recbench " RECBENCH_VERSION);
        return EXIT_DONE;
    }
    if (words.count == says_help) {
        print_overview(help ? stdout : stderr);
        return help ? EXIT_DONE : EXIT_TROUBLE;
    }
    const struct command *command = command_named(words.items[says_help]);
    if (help) {
        print_help(command);
        return EXIT_DONE;
    }
    settle_usage(command, &options);
    progress_start(command->name);
    return command->run(&options);
}

int main(int argc, char **argv) {
    process_start_clean();
    enum exit_code code = dispatch(options_parse(argc, argv));
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
    return (int)code;
}
