/* The table of commands. A new command needs a row here, and a function in commands.h. */
#include "cli/command_table.h"

#include <string.h>

/* The groups of options that several commands accept. */
#define LIMIT_OPTIONS (BIT(OPTION_STACK) | BIT(OPTION_MEMORY) | BIT(OPTION_TIMEOUT))
#define MEASURE_OPTIONS (CASE_OPTIONS | LIMIT_OPTIONS | BIT(OPTION_JSON))
#define PROGRAM_RUN_OPTIONS                                                                        \
    (BIT(OPTION_WRITES) | BIT(OPTION_EXIT) | BIT(OPTION_REFUSAL) | BIT(OPTION_NAME))
#define DEPTH_OPTIONS                                                                              \
    (MEASURE_OPTIONS | INPUT_OPTIONS | BIT(OPTION_INPUT_LIKE) | PROGRAM_RUN_OPTIONS)
#define VERDICT_OPTIONS                                                                            \
    (BIT(OPTION_UP_TO) | BIT(OPTION_AT_LEAST) | BIT(OPTION_EXPECT) | BIT(OPTION_MAX_STACK) |       \
     BIT(OPTION_SAVE) | BIT(OPTION_SAVE_BASELINE))
#define COMPARISON_OPTIONS                                                                         \
    (BIT(OPTION_TOLERANCE) | BIT(OPTION_ALL) | BIT(OPTION_MARKDOWN) | BIT(OPTION_JSON))

/* This is more operands than a command line can hold. */
enum { ANY_NUMBER = 1 << 20 };

const struct command commands[] = {
    {
        .name = "list",
        .run = command_list,
        .operands = "",
        .options = CASE_OPTIONS | BIT(OPTION_FUNCTION) | BIT(OPTION_JSON),
        .summary = "List the functions, strategies and builds",
        .example = "-f fib",
    },
    {
        .name = "eval",
        .run = command_eval,
        .operands = "FUNCTION N",
        .fewest_operands = 2,
        .most_operands = 2,
        .options = MEASURE_OPTIONS,
        .summary = "Print the value in full",
        .details = "By default: trampoline, at gcc-O2.",
        .example = "fib 10000 -s accumulator",
    },
    {
        .name = "stack",
        .run = command_stack,
        .operands = "FUNCTION N...",
        .fewest_operands = 1,
        .most_operands = ANY_NUMBER,
        .options = DEPTH_OPTIONS,
        .summary = "Measure peak stack, peak heap and allocations",
        .details =
            "By default: every strategy, at gcc-O2. With no N, a program is run once, as it is.",
        .example = "sum 1000 10k -s naive,explicit-stack",
    },
    {
        .name = "growth",
        .run = command_growth,
        .operands = "FUNCTION",
        .fewest_operands = 1,
        .most_operands = 1,
        .options = DEPTH_OPTIONS | BIT(OPTION_UP_TO) | BIT(OPTION_EXPECT),
        .summary = "Find how the stack grows with n",
        .details = "By default: every strategy, at gcc-O2. "
                   "--expect takes the fastest growth to allow: constant,\n"
                   "logarithmic, sublinear, linear or superlinear.",
        .example = "tail-call -b all",
    },
    {
        .name = "threshold",
        .run = command_threshold,
        .operands = "FUNCTION",
        .fewest_operands = 1,
        .most_operands = 1,
        .options = DEPTH_OPTIONS | VERDICT_OPTIONS | BIT(OPTION_FRAMES),
        .summary = "Find whether the stack overflows, and at which n",
        .details =
            "By default: every strategy, at gcc-O2. "
            "--stack takes a list, such as 128K,1M,8M. --expect takes\n"
            "`safe`, which means that it fits, or stops at its depth limit with stack to spare.",
        .example = "sum -s naive --stack 128K --at-least 1000",
    },
    {
        .name = "explore",
        .run = command_explore,
        .operands = "SAMPLE...",
        .fewest_operands = 1,
        .most_operands = ANY_NUMBER,
        .options = LIMIT_OPTIONS | PROGRAM_RUN_OPTIONS | VERDICT_OPTIONS | BIT(OPTION_RUNS) |
                   BIT(OPTION_BOUNDED) | BIT(OPTION_JOBS) | BIT(OPTION_JSON),
        .summary = "Find the inputs that overflow a program, from ordinary ones",
        .details = "A sample is an input file of up to 16 MiB, or a folder of them. "
                   "The program is run on thousands\n"
                   "of cut and repeated copies, so give an interpreter its parse-only option. "
                   "--stack takes a list,\n"
                   "and --expect takes `safe`. That needs Valgrind, and fails if a function "
                   "recurses on a sample\n"
                   "and no shape deepens it. --bounded takes a glob for such functions, and '*' "
                   "turns this off.",
        .example = "--stack 128K,8M samples -- dash -n {input}",
    },
    {
        .name = "check",
        .run = command_check,
        .operands = "FILE...",
        .fewest_operands = 1,
        .most_operands = ANY_NUMBER,
        .options = COMPARISON_OPTIONS | BIT(OPTION_UPDATE) | BIT(OPTION_WRITES) | BIT(OPTION_JOBS) |
                   BIT(OPTION_SAVED_ONLY) | BIT(OPTION_NAME),
        .summary = "Run a baseline file's saved checks again, and fail on a worse answer",
        .details =
            "It runs the commands that FILE names, "
            "which `threshold` and `explore` store there with\n"
            "--save-baseline. Then it repeats each saved exploration, with today's samples.\n"
            "After --, give another command to run instead; its bytes are not gated.\n"
            "--name runs only what was saved for that program.",
        .example = "depth.json",
    },
    {
        .name = "time",
        .run = command_time,
        .operands = "FUNCTION N...",
        .fewest_operands = 2,
        .most_operands = ANY_NUMBER,
        .options = MEASURE_OPTIONS | BIT(OPTION_BASELINE) | BIT(OPTION_COLD),
        .summary = "Time strategies against a reference strategy",
        .details = "By default: every strategy, at gcc-O2.",
        .example = "sum 10000 -s accumulator,trampoline",
    },
    {
        .name = "trace",
        .run = command_trace,
        .operands = "FUNCTION N",
        .fewest_operands = 2,
        .most_operands = 2,
        .options = CASE_OPTIONS | LIMIT_OPTIONS | BIT(OPTION_LIMIT),
        .summary = "Show each call with its arguments and its frame",
        .details = "By default: naive, at gcc-O0.",
        .example = "fib 10 -s accumulator",
    },
    {
        .name = "asm",
        .run = command_asm,
        .operands = "FUNCTION",
        .fewest_operands = 1,
        .most_operands = 1,
        .options = CASE_OPTIONS,
        .summary = "Show the machine code, and mark the call or the jump",
        .details = "By default: accumulator, at gcc-O2.",
        .example = "sum -s accumulator -b all",
    },
    {
        .name = "bench",
        .run = command_bench,
        .operands = "",
        .options = MEASURE_OPTIONS | BIT(OPTION_FUNCTION) | BIT(OPTION_OUTPUT) | BIT(OPTION_QUICK) |
                   BIT(OPTION_THOROUGH) | BIT(OPTION_DETERMINISTIC) | BIT(OPTION_SAVE_BASELINE) |
                   BIT(OPTION_LANGUAGES),
        .summary = "Take every measure of every case, into DIR/results.json",
        .example = "--quick -f sum -o sum-results",
    },
    {
        .name = "compare",
        .run = command_compare,
        .operands = "OLD.json NEW.json",
        .fewest_operands = 2,
        .most_operands = 2,
        .options = COMPARISON_OPTIONS,
        .summary = "Say what got worse and why, and what got better",
        .example = "results/baseline.json build/check/results.json",
    },
    {
        .name = "convert",
        .run = command_convert,
        .operands = "FILE.json",
        .fewest_operands = 1,
        .most_operands = 1,
        .summary = "Check stored results, and print them in the current format",
        .example = "results/baseline.json",
    },
};

const size_t command_count = COUNT_OF(commands);

const struct command *command_named(const char *typed) {
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i].name;
    struct names valid = {.items = names, .count = COUNT_OF(names)};
    return &commands[names_require_position(valid, typed, "command")];
}

const char *operands_after_function(const struct command *command) {
    size_t length = strlen("FUNCTION");
    if (strncmp(command->operands, "FUNCTION", length) != 0)
        return NULL;
    return command->operands + length;
}
