/* A set of results, with all that is needed to read, compare or draw them later.
 * docs/results-format.md says what the fields mean. What is absent is NULL, or NONE. */
#ifndef RECBENCH_RESULTS_DOCUMENT_H
#define RECBENCH_RESULTS_DOCUMENT_H

#include "base/names.h"
#include "results/record.h"
#include "results/spec_fields.h"

struct build {
    const char *name;
    const char *compiler; /* its version line; NULL if it is not installed */
    const char *flags;
    bool language; /* it is not C, and its cases are measured as programs */
};

struct builds {
    struct build *items;
    size_t count;
};

struct absence {
    const char *build, *reason;
};

struct strategy_facts {
    const char *name, *summary, *algorithm, *same_frames_as, *source;
    enum declared_growth declared_growth;
    unsigned long rank;
    struct {
        struct absence *items;
        size_t count;
    } unavailable;
};

struct function_facts {
    const char *name;
    STORED_SPEC_FIELDS(SPEC_MEMBER)
    const char *reference_strategy, *prebuilt;
    enum { CHECKED_BY_NOTHING, CHECKED_BY_REFERENCE, CHECKED_BY_AGREEMENT } checked_by;
    const char *command, *input; /* of a program */
    struct {
        struct strategy_facts *items;
        size_t count;
    } strategies;
};

/* Which of -f, -s and -b left something out. */
struct narrowing {
    bool function, strategy, build;
};

/* What `explore` rests on. */
struct explored {
    unsigned long samples, runs, untried;
};
#define NOT_EXPLORED ((struct explored){NONE, NONE, NONE})

struct context {
    const char *recbench, *date, *revision, *cpu, *kernel;
    const char *architecture, *libc, *gmp, *harness_compiler;
    unsigned long stack_limit_bytes, memory_limit_bytes;
    unsigned long migrated_from; /* the format that it was measured in, if that is an older one */
    /* The migrations set these to the release that made the results, if it measured bytes in
     * another way, or if its search tried other n. Otherwise they are NULL. They are never stored.
     */
    const char *older_method, *older_search;
    struct builds builds;
    struct names absent_builds;
    const char *main_build;
    bool deterministic;
    bool own_code;              /* it is a user's code, and not the built-in functions */
    bool is_of_another_command; /* than the one that was saved. This is never stored */
    struct narrowing narrowed;
    struct explored explored;
    struct {
        struct function_facts *items;
        size_t count;
    } functions;
};

struct document {
    struct context context;
    struct records records;
};

/* These return NULL if the context does not describe it. */
const struct build *context_build(const struct context *context, const char *name);
const struct function_facts *context_function(const struct context *context, const char *name);
const struct strategy_facts *context_strategy(const struct context *context, struct case_name name);

/* Why that build cannot have the strategy, or NULL. */
const char *unavailable_in(const struct strategy_facts *strategy, const char *build);

/* Whether a time against the reference strategy shows a gap between algorithms, and not between
 * strategies. Either may be NULL. */
bool algorithms_differ(const char *algorithm, const char *reference_algorithm);

/* Frees the lists. Texts, points and cycles last: see base/memory.h. */
void document_free(struct document *document);

#endif
