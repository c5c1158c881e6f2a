/* The table of commands, their help, and dispatch. */
#include "base/manifest.h"
#include "cli/commands.h"
#include "run/isolate.h"

#include <errno.h>
#include <string.h>

enum {
    CASE = BIT(OPTION_STRATEGY) | BIT(OPTION_BUILD),
    RUN = CASE | BIT(OPTION_STACK) | BIT(OPTION_MEMORY) | BIT(OPTION_TIMEOUT),
    MEASURE = RUN | BIT(OPTION_JSON),
    ANY_NUMBER = 1 << 20,
};

static const struct command {
    const char *name, *operands;
    size_t fewest, most;
    unsigned options;
    command_fn *run;
    const char *summary, *defaults, *example;
} commands[] = {
    {"list", "", 0, 0, CASE | BIT(OPTION_FUNCTION) | BIT(OPTION_JSON), command_list,
     "List the functions, strategies and builds", "all of them", "-f fib"},
    {"eval", "FUNCTION N", 2, 2, MEASURE, command_eval, "Print the value in full",
     "trampoline, at gcc-O2", "fib 10000 -s accumulator"},
    {"stack", "FUNCTION N...", 2, ANY_NUMBER, MEASURE, command_stack,
     "Measure peak stack, peak heap and allocations", "every strategy, at gcc-O2",
     "sum 1000 10k -s naive,explicit-stack"},
    {"growth", "FUNCTION", 1, 1, MEASURE | BIT(OPTION_EXPECT), command_growth,
     "Measure the stack's growth class and bytes a level", "every strategy, at gcc-O2",
     "tail-call -b all"},
    {"threshold", "FUNCTION", 1, 1, MEASURE | BIT(OPTION_AT_LEAST), command_threshold,
     "Find the n at which the stack overflows", "every strategy, at gcc-O2",
     "sum -s naive --stack 128K --at-least 1000"},
    {"time", "FUNCTION N...", 2, ANY_NUMBER, MEASURE | BIT(OPTION_BASELINE), command_time,
     "Time strategies against a baseline", "every strategy, at gcc-O2",
     "sum 10000 -s accumulator,trampoline"},
    {"trace", "FUNCTION N", 2, 2, RUN | BIT(OPTION_LIMIT), command_trace,
     "Show each call with its arguments and its frame", "naive, at gcc-O0",
     "fib 10 -s accumulator"},
    {"bench", "", 0, 0,
     MEASURE | BIT(OPTION_FUNCTION) | BIT(OPTION_OUTPUT) | BIT(OPTION_QUICK) |
         BIT(OPTION_DETERMINISTIC),
     command_bench, "Take every measure of every case, into DIR/results.json", "all cases",
     "--quick -f sum -o sum-results"},
    {"compare", "OLD.json NEW.json", 2, 2,
     BIT(OPTION_TOLERANCE) | BIT(OPTION_MARKDOWN) | BIT(OPTION_JSON), command_compare,
     "Show what got worse and what got better", NULL,
     "results/baseline.json build/check/results.json"},
};

static void print_overview(FILE *stream) {
    fputs("recbench measures how deep a recursion can go, whether its tail call survived the\n"
          "compiler, and what each way out costs.\n\nUsage: recbench COMMAND [OPTIONS]\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-11s%-19s%s\n", commands[i].name, commands[i].operands,
                commands[i].summary);
    fputs("\n`recbench COMMAND --help` gives its options, and `recbench --version` the version.\n"
          "Exit codes: 0 done; 1 a wrong value, crash, regression or failed expectation;\n"
          "2 bad usage or a bad file; 3 eval or trace did not finish.\n\n"
          "Example:\n  recbench threshold sum --stack 64K\n",
          stream);
}

static void print_help(const struct command *command) {
    printf("Usage: recbench %s %s%s[OPTIONS]\n\n%s.\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    if (command->defaults)
        printf("By default: %s.\n", command->defaults);
    puts("\nOptions:");
    options_print_help(command->options | BIT(OPTION_HELP));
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

static void check_usage(const struct command *command, const struct options *options) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (has_option(options, id) && !(command->options & BIT(id)))
            fail("%s does not take --%s. See recbench %s --help", command->name, option_name(id),
                 command->name);
    size_t count = options->operand_count - 1;
    if (count < command->fewest)
        fail("%s needs %s, as in: recbench %s %s", command->name, command->operands, command->name,
             command->example);
    if (count > command->most)
        fail("unexpected '%.80s'. For example: recbench %s %s",
             options->operands[command->most + 1], command->name, command->example);
}

static enum exit_code dispatch(struct options options) {
    if (options.operand_count && strcmp(options.operands[0], "help") == 0) {
        options.given |= BIT(OPTION_HELP);
        options.operands++;
        options.operand_count--;
    }
    bool help = has_option(&options, OPTION_HELP);
    if (has_option(&options, OPTION_VERSION)) {
        puts("recbench " RECBENCH_VERSION);
        return EXIT_DONE;
    }
    if (!options.operand_count) {
        print_overview(help ? stdout : stderr);
        return help ? EXIT_DONE : EXIT_BAD_USAGE;
    }
    const struct command *command = command_named(options.operands[0]);
    if (help) {
        print_help(command);
        return EXIT_DONE;
    }
    check_usage(command, &options);
    return command->run(&options);
}

int main(int argc, char **argv) {
    isolate_start(argc, argv);
    enum exit_code code = dispatch(options_parse(argc, argv));
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
    return (int)code;
}
