/* The options that exist, how each is spelled, and sets of them. */
#ifndef RECBENCH_CLI_OPTION_TABLE_H
#define RECBENCH_CLI_OPTION_TABLE_H

#include <stdint.h>

/* The help lists options in this order. */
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
    OPTION_BOUNDED,
    OPTION_LIMIT,
    OPTION_OUTPUT,
    OPTION_QUICK,
    OPTION_THOROUGH,
    OPTION_DETERMINISTIC,
    OPTION_SAVE_BASELINE,
    OPTION_LANGUAGES,
    OPTION_UPDATE,
    OPTION_SAVED_ONLY,
    OPTION_TOLERANCE,
    OPTION_ALL,
    OPTION_MARKDOWN,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION,
    /* The rest are for a program. The first five must keep the order of enum shape_part. */
    OPTION_PREFIX,
    OPTION_OPEN,
    OPTION_MIDDLE,
    OPTION_CLOSE,
    OPTION_SUFFIX,
    OPTION_GENERATE,
    OPTION_INPUT_LIKE,
    OPTION_WRITES,
    OPTION_JOBS,
    OPTION_EXIT,
    OPTION_REFUSAL,
    OPTION_NAME,
    OPTION_SAVE,
    OPTION_COUNT,
};

struct option_spec {
    const char *name;       /* without the two dashes */
    char letter;            /* the short form, or 0 if there is none */
    const char *value_name; /* what the help calls the value, or NULL if the option takes none */
    const char *help;
};

extern const struct option_spec option_specs[OPTION_COUNT];

/* A set of options has one bit for each. */
typedef uint64_t option_set;
#define BIT(option) ((option_set)1 << (option))

/* These choose among the cases of the benchmark. */
#define CASE_OPTIONS (BIT(OPTION_STRATEGY) | BIT(OPTION_BUILD) | BIT(OPTION_IMPLS))

/* These spell the five parts of a nested input; see base/shape.h. */
#define NEST_OPTIONS                                                                               \
    (BIT(OPTION_PREFIX) | BIT(OPTION_OPEN) | BIT(OPTION_MIDDLE) | BIT(OPTION_CLOSE) |              \
     BIT(OPTION_SUFFIX))

/* These say what a program's input is. */
#define INPUT_OPTIONS (NEST_OPTIONS | BIT(OPTION_GENERATE))

/* These make sense only for a program. */
#define PROGRAM_OPTIONS                                                                            \
    (INPUT_OPTIONS | BIT(OPTION_INPUT_LIKE) | BIT(OPTION_WRITES) | BIT(OPTION_JOBS) |              \
     BIT(OPTION_EXIT) | BIT(OPTION_REFUSAL) | BIT(OPTION_NAME) | BIT(OPTION_SAVE))

#endif
