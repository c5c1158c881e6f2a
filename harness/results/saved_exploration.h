/* What a baseline file keeps of an `explore` command, so that `check` can repeat it. */
#ifndef RECBENCH_RESULTS_SAVED_EXPLORATION_H
#define RECBENCH_RESULTS_SAVED_EXPLORATION_H

#include "results/record.h"

/* A saved check (see record.h) of which no field has been read from its file yet. */
#define BLANK_SAVED_CHECK                                                                          \
    ((struct saved_check){.up_to = NONE, .at_least = NONE, .max_stack_bytes = NONE})

/* Whether a saved check that was read from a file has all that is needed to run its command. */
static inline bool saved_check_is_whole(const struct saved_check *saved) {
    bool has_memory = saved->memory_bytes > 0 && saved->memory_bytes <= LARGEST_SIZE_BYTES;
    return saved->command.count > 0 && saved->folder && has_memory && saved->timeout_seconds > 0;
}

/* The options that only `explore` has. Each is stored through its row in explore_option_fields. */
struct explore_options {
    unsigned long most_runs; /* for finding shapes. The runs that give verdicts do not count */
    struct names bounded;    /* globs for the functions that input cannot deepen */
};

/* The help in cli/option_table.c states this figure too. */
enum { DEFAULT_MOST_RUNS = 20000 };

/* All that it points to is in permanent memory. Its paths start from the baseline file's folder. */
struct saved_exploration {
    const char *name;     /* of the program */
    struct names samples; /* the files and folders that the command named */
    struct sizes stacks;
    struct explore_options options;
    struct saved_check check; /* the command, and the options that `threshold` has too */
    /* The samples that overflow as they are, and for which no shape was found. These are known
     * overflows, like those of the saved checks. */
    struct names overflowing_samples;
};

struct saved_explorations {
    struct saved_exploration *items;
    size_t count;
};

#endif
