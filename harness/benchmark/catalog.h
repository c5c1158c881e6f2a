/* The catalogue lists the cases that have been built into a folder of workers, with every default
 * filled in. A case is one strategy of one function, compiled under one build. A build is a
 * compiler with its flags, such as gcc-O2.
 *
 * Nothing in a catalogue is ever freed, so its cases and their texts can be shared freely. */
#ifndef RECBENCH_BENCHMARK_CATALOG_H
#define RECBENCH_BENCHMARK_CATALOG_H

#include "benchmark/job.h"
#include "results/document.h"

/* What a spec.c says in FUNCTION(...). impl.h explains the fields. */
struct function {
    const char *name;
    SPEC_FIELDS(SPEC_MEMBER)
    struct sizes sizes; /* ascending, and never empty */
    bool has_reference, has_result_bits;
    const char *reference_strategy; /* for ratios of time: the spec's `.baseline`, or a default */
    const char *prebuilt;           /* the libraries that it links but no build compiles, or NULL */
};

/* What a strategy says in IMPLEMENTATION(...), under one build. */
struct built_case {
    struct case_name name;
    const struct function *function;
    STRATEGY_FIELDS(SPEC_MEMBER)
    unsigned long declared_growth; /* an enum declared_growth, from its `.stack` */
    bool has_run;                  /* it has a `.run` */
    bool has_call_trace;           /* its shared worker holds a traced copy of it */
    const char *build_folder;
};

/* The list borrows its cases from a catalogue. */
struct cases {
    const struct built_case **items;
    size_t count;
};

struct catalog {
    /* In the order of tables: by function, then build, then strategy. The cases that are
     * unavailable in their build are here too. */
    struct cases cases;
    struct builds builds;   /* those that were asked for, even if the compiler is absent */
    struct names functions; /* all that exist, even if only some were built */
    bool may_lack_builds;   /* --impls compiled only the builds that one command needs */
    const char *problem;    /* why it could not be read, such as a bad spec; or NULL */
};

/* The catalogue of the built-in functions. */
struct catalog catalog_built_in(void);

/* Reads what scripts/kit/build-cases.sh left in a folder. The catalogue keeps the list of
 * functions, and the texts of both lists. */
struct catalog catalog_read(const char *folder, struct names builds, struct names functions);

/* These two return a new list, which the caller passes to cases_free. In the first, a name that is
 * NULL matches anything. */
struct cases cases_where(struct cases cases, const char *function, const char *strategy,
                         const char *build);
struct cases cases_available(struct cases cases);
void cases_free(struct cases *cases);

/* Returns NULL if the list has no such case. */
const struct built_case *cases_find(struct cases cases, struct case_name name);

/* Each name once, in the order in which they first appear. The caller passes them to names_free. */
struct names cases_functions(struct cases cases);
struct names cases_strategies(struct cases cases);
struct names cases_builds(struct cases cases);

#define USUAL_BUILD "gcc-O2"

/* Whether the build's name ends with -O2. */
bool is_o2(const char *build);

/* USUAL_BUILD if it is among them, else the first at -O2, else the first. */
const char *default_build(struct names builds);

/* Whether these are the built-in functions, rather than a user's own. */
bool has_built_in_functions(const struct catalog *catalog);

unsigned long largest_size(const struct function *function);

/* The largest n at which the case is run unless the user asks for more. It is small for a case that
 * takes exponential time, and NONE for any other. */
unsigned long largest_feasible_n(const struct built_case *item);

/* Where the files of a case are. The caller frees the path. */
char *shared_worker_path(const struct built_case *item);
char *case_file_path(const struct built_case *item, const char *suffix);
char *page_touching_worker_path(const struct built_case *item);

#endif
