/* A document is a set of records with their context, which is all that is needed to read, compare
 * or draw them later. docs/results-format.md says what the fields mean. A text that is absent is
 * NULL, and a count that is absent is NONE. */
#ifndef RECBENCH_RESULTS_DOCUMENT_H
#define RECBENCH_RESULTS_DOCUMENT_H

#include "base/names.h"
#include "results/record.h"
#include "results/saved_exploration.h"
#include "results/spec_fields.h"

/* A compiler with its flags, or the runtime of another language. */
struct build {
    const char *name;
    const char *compiler; /* the compiler's version line, or NULL if it is not installed */
    const char *flags;
    bool language; /* the build is of another language, whose cases are measured as programs */
};

struct builds {
    struct build *items;
    size_t count;
};

/* Why a build does not have some strategy. */
struct absence {
    const char *build, *reason;
};

/* What a strategy declares in IMPLEMENTATION(...), and where it could not be built. */
struct strategy_facts {
    const char *name, *summary, *algorithm, *same_frames_as, *source;
    enum declared_growth declared_growth;
    bool keeps_memory;  /* for its next call, which favours it in repeated calls */
    unsigned long rank; /* the strategy's place in tables, from 0 */
    /* The files that it was built from, with its own first. Older results do not list them. */
    struct names files;
    struct {
        struct absence *items;
        size_t count;
    } unavailable;
};

/* Describes a function of the benchmark, or a program. */
struct function_facts {
    const char *name;
    STORED_SPEC_FIELDS(SPEC_MEMBER)
    const char *reference_strategy;
    const char *prebuilt; /* the libraries that it links, which no build's flags reach */
    /* How the function's values were checked: against a reference, or against each other. */
    enum { CHECKED_BY_NOTHING, CHECKED_BY_REFERENCE, CHECKED_BY_AGREEMENT } checked_by;
    const char *command, *input; /* only a program has these */
    struct {
        struct strategy_facts *items;
        size_t count;
    } strategies;
};

/* A file that some strategy was built from. Its path starts from the folder of functions. */
struct source_file {
    const char *path, *digest;
};

/* The digest of a file that has changed between two partial updates of a baseline file. */
#define MIXED_DIGEST "mixed"

/* Which of -f, -s and -b left something out. */
struct narrowing {
    bool function, strategy, build;
};

/* How much work lies behind the results of `explore`. */
struct explored {
    unsigned long samples;
    unsigned long runs;    /* those that were spent on finding shapes */
    unsigned long untried; /* the constructs for which no runs or no time were left */
};
#define NOT_EXPLORED ((struct explored){.samples = NONE, .runs = NONE, .untried = NONE})

/* Where, how and on what the records were measured. */
struct context {
    const char *recbench, *date, *revision, *cpu, *kernel;
    const char *architecture, *libc, *gmp, *harness_compiler;
    unsigned long stack_limit_bytes, memory_limit_bytes;
    /* The format that the results were measured in, if its release measured in another way. */
    unsigned long migrated_from;
    /* The migrations set these to the release that made the results: `older_method` if it measured
     * bytes in another way, and `older_search` if its search tried other n. They are never stored.
     */
    const char *older_method, *older_search;
    struct builds builds;
    struct names absent_builds; /* those that were left out for want of a compiler */
    const char *main_build;
    bool deterministic; /* no figure depends on a clock, as a baseline file requires */
    bool own_code;      /* the results are of a user's code, and not of the built-in functions */
    /* `check` ran a command from its command line in place of the saved one. This is never stored.
     */
    bool is_of_another_command;
    struct narrowing narrowed;
    struct explored explored;
    const char *coverage; /* the last line of `explore`, which says what it covered */
    struct saved_explorations explorations; /* only a baseline file has these */
    /* These two lists are in permanent memory. */
    struct names unmet; /* the failed expectations that belong to no one record */
    struct names notes; /* what the command said on stderr while it measured */
    struct {
        struct function_facts *items;
        size_t count;
    } functions;
    struct {
        struct source_file *items;
        size_t count;
    } sources;
    /* The way to a user's folder of functions from where they were measured, or NULL. */
    const char *impls_folder;
};

struct document {
    struct context context;
    struct records records;
};

/* These return NULL if the context has no entry of that name. */
const struct build *context_build(const struct context *context, const char *name);
const struct function_facts *context_function(const struct context *context, const char *name);
const struct strategy_facts *context_strategy(const struct context *context, struct case_name name);

/* Returns the digest of a source file, or NULL if the context has none. */
const char *source_digest(const struct context *context, const char *path);

/* Adds the file, or replaces its digest. The context keeps both texts. */
void set_source_digest(struct context *context, const char *path, const char *digest);

/* Returns why that build cannot have the strategy, or NULL. The strategy may be NULL. */
const char *unavailable_in(const struct strategy_facts *strategy, const char *build);

/* Returns whether a ratio to the reference strategy would compare two algorithms, and not just two
 * strategies. An algorithm that is not known is NULL, and differs from no other. */
bool algorithms_differ(const char *algorithm, const char *reference_algorithm);

/* Frees the document's lists, and leaves it empty. Its texts, points and cycles are in permanent
 * memory, so a record that was copied out of it stays valid. */
void document_free(struct document *document);

#endif
