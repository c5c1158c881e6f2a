/* The command line, parsed and checked. Anything wrong with it ends the program with one line. */
#ifndef RECBENCH_OPTIONS_H
#define RECBENCH_OPTIONS_H

#include "base/names.h"
#include "measure/growth.h"
#include "run/job.h"

enum option_id {
    OPTION_STRATEGY,
    OPTION_BUILD,
    OPTION_FUNCTION,
    OPTION_STACK,
    OPTION_MEMORY,
    OPTION_TIMEOUT,
    OPTION_BASELINE,
    OPTION_AT_LEAST,
    OPTION_EXPECT,
    OPTION_LIMIT,
    OPTION_OUTPUT,
    OPTION_QUICK,
    OPTION_DETERMINISTIC,
    OPTION_TOLERANCE,
    OPTION_MARKDOWN,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
};

#define BIT(option) (1U << (option))

struct options {
    const char **operands; /* the command's name first */
    size_t operand_count;
    unsigned given; /* a BIT for each option */

    char *strategies, *builds, *functions; /* comma-separated as typed, or NULL */
    const char *baseline, *output;
    struct limits limits;
    unsigned long at_least, trace_limit;
    enum growth_class expected_growth;
    double tolerance_percent;
};

struct options options_parse(int argc, char **argv);

static inline bool has_option(const struct options *options, enum option_id id) {
    return options->given & BIT(id);
}

const char *option_name(enum option_id id);

/* Prints a line of help for each of these options. */
void options_print_help(unsigned accepted);

#endif
