/* The functions and cases linked into this program, in reading order, with defaults filled in.
 * A case is a struct implementation: one function, strategy and build. */
#ifndef RECBENCH_CATALOG_H
#define RECBENCH_CATALOG_H

#include "base/names.h"
#include "impl.h"

struct cases {
    const struct implementation **items;
    size_t count;
};

/* Sweeps run an exponential case up to this n at most. */
enum { EXPONENTIAL_REACH = 24 };

void cases_add(struct cases *cases, const struct implementation *item);
void cases_free(struct cases *cases);

/* Every case, by function, build and strategy, the unavailable ones too. Fails on a bad spec. */
struct cases catalog_cases(void);

/* Those that match; NULL matches anything. */
struct cases cases_where(struct cases cases, const char *function, const char *strategy,
                         const char *build);
struct cases cases_available(struct cases cases);

struct names cases_functions(struct cases cases);
struct names cases_strategies(struct cases cases);
struct names cases_builds(struct cases cases);

/* gcc-O2 if it is among them, else the first. */
const char *default_build(struct names builds);

/* These two never allocate, so a child may use them before a run. */
const struct function_spec *catalog_function(const char *name);
const struct implementation *catalog_by_id(int id);

/* The measured or the traced copy of a case, or NULL. */
const struct implementation *catalog_find(const char *function, const char *strategy,
                                          const char *build, bool traced);

const char *catalog_source(const struct implementation *item);
unsigned long largest_size(const struct function_spec *function);

/* The largest n that a sweep may try: small for an exponential case, else ULONG_MAX. */
unsigned long case_reach(const struct implementation *item);

/* Whether the result for n could be held in this much memory, and by GMP. */
bool result_fits(const struct function_spec *function, unsigned long n, size_t memory_bytes);

#endif
