/* The cases that have been built into a folder of workers, in reading order, with every default
 * filled in. A case is one function, strategy and build. */
#ifndef RECBENCH_BENCHMARK_CATALOG_H
#define RECBENCH_BENCHMARK_CATALOG_H

#include "results/document.h"

/* FUNCTION(...), as impl.h describes it. */
struct function {
    const char *name;
    SPEC_FIELDS(SPEC_MEMBER)
    struct sizes sizes;
    bool has_reference, has_result_bits;
    const char *reference_strategy; /* what times are divided by: `baseline`, or else a default */
    const char *prebuilt;           /* the libraries that it links but no build compiles, or NULL */
};

/* IMPLEMENTATION(...) under one build. */
struct built_case {
    struct case_name name;
    const struct function *function;
    const char *summary, *algorithm, *try_instead, *same_frames_as, *unavailable;
    unsigned long declared_growth, range, order;
    bool exponential, has_run, has_call_trace;
    const char *build_folder;
    size_t build_position;
};

struct cases {
    const struct built_case **items;
    size_t count;
};

struct catalog {
    struct cases cases;     /* by function, build and strategy; the unavailable ones too */
    struct builds builds;   /* those that were asked for, with or without a compiler */
    struct names functions; /* all that there are, even if only some were built */
    bool has_more_builds;   /* than were asked for */
    const char *problem;    /* why it could not be read, such as a bad spec; or NULL */
};

/* The cases that this recbench was built with. */
struct catalog catalog_built_in(void);

/* Reads what scripts/kit/build-cases.sh left in a folder. */
struct catalog catalog_read(const char *folder, struct names builds, struct names functions);

/* Those that match; NULL matches anything. */
struct cases cases_where(struct cases cases, const char *function, const char *strategy,
                         const char *build);
const struct built_case *cases_find(struct cases cases, struct case_name name);
struct cases cases_available(struct cases cases);
void cases_free(struct cases *cases);

struct names cases_functions(struct cases cases);
struct names cases_strategies(struct cases cases);
struct names cases_builds(struct cases cases);

#define USUAL_BUILD "gcc-O2"

bool is_o2(const char *build);

/* USUAL_BUILD if it is among them, else the first at -O2, else the first. */
const char *default_build(struct names builds);

/* Whether these are the functions that the report teaches from, rather than a user's. */
bool has_built_in_functions(const struct catalog *catalog);

unsigned long largest_size(const struct function *function);

/* The largest n at which it is run unasked: small for an exponential case, else NONE. */
unsigned long largest_feasible_n(const struct built_case *item);

/* Where the files of a case are. The caller frees the path. */
char *shared_worker_path(const struct built_case *item);
char *case_file_path(const struct built_case *item, const char *suffix);
char *page_touching_worker_path(const struct built_case *item);

#endif
