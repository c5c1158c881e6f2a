/* The command line, parsed and checked. Anything wrong with it ends the program with one line. */
#ifndef RECBENCH_CLI_OPTIONS_H
#define RECBENCH_CLI_OPTIONS_H

#include "cli/fail.h"
#include "program/program.h"

enum option_id {
    OPTION_STRATEGY,
    OPTION_BUILD,
    OPTION_FUNCTION,
    OPTION_IMPLS,
    OPTION_STACK,
    OPTION_MEMORY,
    OPTION_TIMEOUT,
    OPTION_BASELINE,
    OPTION_COLD,
    OPTION_UP_TO,
    OPTION_AT_LEAST,
    OPTION_EXPECT,
    OPTION_MAX_STACK,
    OPTION_FRAMES,
    OPTION_RUNS,
    OPTION_LIMIT,
    OPTION_OUTPUT,
    OPTION_QUICK,
    OPTION_THOROUGH,
    OPTION_DETERMINISTIC,
    OPTION_SAVE_BASELINE,
    OPTION_LANGUAGES,
    OPTION_UPDATE,
    OPTION_TOLERANCE,
    OPTION_MARKDOWN,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    /* The rest are for a program. The first five are in the order of enum shape_part. */
    OPTION_PREFIX,
    OPTION_OPEN,
    OPTION_MIDDLE,
    OPTION_CLOSE,
    OPTION_SUFFIX,
    OPTION_GENERATE,
    OPTION_EXIT,
    OPTION_REFUSAL,
    OPTION_NAME,
    OPTION_SAVE,
    OPTION_COUNT,
};

typedef uint64_t option_set;
#define BIT(option) ((option_set)1 << (option))
#define PROGRAM_OPTIONS (BIT(OPTION_COUNT) - BIT(OPTION_PREFIX))

struct options {
    struct names operands;     /* the command's name first */
    struct names after_dashes; /* what follows -- */
    option_set given;
    const char *texts[OPTION_COUNT]; /* as typed; lists that were given twice are joined */

    struct limits limits;          /* with the largest of the stacks */
    struct sizes stacks;           /* ascending */
    unsigned long up_to, at_least; /* or NONE */
    struct program program;        /* its command is empty unless it is what is measured */
    size_t max_stack;              /* or 0 */
    unsigned long call_trace_limit, most_runs;
    double tolerance_percent;
};

struct options options_parse(int argc, char **argv);

static inline bool has_option(const struct options *options, enum option_id id) {
    return options->given & BIT(id);
}

static inline bool measures_a_program(const struct options *options) {
    return options->program.command.count > 0;
}

const char *option_name(enum option_id id);

/* Prints a line of help for each of these options. */
void options_print_help(option_set accepted);

#endif
