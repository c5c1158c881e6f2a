/* Parses the command line. A bad option or value ends the process with a one-line message. */
#ifndef RECBENCH_CLI_OPTIONS_H
#define RECBENCH_CLI_OPTIONS_H

#include "cli/fail.h"
#include "cli/option_table.h"
#include "program/program.h"

/* The lists and texts in here last until the process ends. */
struct options {
    struct names operands;     /* the words that are not options; the first names the command */
    struct names after_dashes; /* the words that follow -- */
    option_set given;
    /* Each option's value as it was typed, or NULL. Repeats of -s, -b and -f are joined by commas.
     */
    const char *texts[OPTION_COUNT];

    /* The rest are parsed values, with their defaults filled in. */
    struct limits limits;          /* its stack is the largest of `stacks` */
    struct sizes stacks;           /* in ascending order, and never empty */
    unsigned long up_to, at_least; /* NONE if not given */
    struct program program;        /* its command is empty unless a program is measured */
    size_t max_stack;              /* 0 if not given */
    unsigned long call_trace_limit, most_runs;
    struct names bounded; /* the patterns of --bounded */
    unsigned long jobs;   /* 0 if not given */
    double tolerance_percent;
};

struct options options_parse(int argc, char **argv);

static inline bool has_option(const struct options *options, enum option_id id) {
    return options->given & BIT(id);
}

static inline bool measures_a_program(const struct options *options) {
    return options->program.command.count > 0;
}

/* Returns the operands without the command's name. The list borrows from `options`. */
static inline struct names operands_after_command(const struct options *options) {
    return (struct names){.items = options->operands.items + 1,
                          .count = options->operands.count - 1};
}

static inline bool sizes_contain(struct sizes sizes, unsigned long wanted) {
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i] == wanted)
            return true;
    return false;
}

/* Returns "--stack" for "--stack=8M", as a permanent text. */
const char *option_without_value(const char *word);

#endif
