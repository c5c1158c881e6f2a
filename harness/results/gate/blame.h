/* Finds the source file behind each symptom of a benchmark's case, from the files that the case was
 * built from and their digests in the two documents. docs/ci-gate.md gives the rules in words. */
#ifndef RECBENCH_RESULTS_GATE_BLAME_H
#define RECBENCH_RESULTS_GATE_BLAME_H

#include "results/gate/symptom.h"

struct context_pair {
    const struct context *old, *new;
};

enum evidence {
    FILES_CHANGED,   /* the suspects have changed */
    FILES_UNCHANGED, /* no file of the strategy has changed, so there is no suspect */
    FILES_UNKNOWN,   /* a document does not say what the strategy was built from */
};

/* The blame for one strategy of one function, in all its builds. Paths are as they are stored. */
struct blame {
    struct case_name name;
    enum cause cause; /* of the strategy's leading symptom */
    enum evidence evidence;
    struct names changed;  /* all its files that have changed */
    struct names suspects; /* those of them that best explain the symptoms */
};

struct blames {
    struct blame *items;
    size_t count;
};

/* Returns one blame for each strategy that has a symptom. The caller passes them to blames_free. */
struct blames assign_blame(struct symptoms symptoms, struct context_pair contexts);
void blames_free(struct blames *blames);

/* Returns NULL if that strategy has none. */
const struct blame *blame_for(struct blames blames, struct case_name name);

bool is_same_strategy(struct case_name a, struct case_name b);

/* Returns the stored path of the file that defines the strategy, or NULL if that is not known. */
const char *own_file_of(struct context_pair contexts, struct case_name name);

/* Returns the folder of a user's functions as it can be opened from here, or NULL if the functions
 * are the built-in ones. */
const char *user_folder_of(struct context_pair contexts);

/* Returns a stored path as it can be opened from here. The text is permanent. */
const char *openable_path(struct context_pair contexts, const char *path);

#endif
