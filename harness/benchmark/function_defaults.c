/* The defaults of FUNCTION(...), and the rules that a spec must keep. */
#include "benchmark/function_defaults.h"

#include "base/memory.h"

/* A spec holds its sizes in an array of fixed length, whose unused end is zero. */
static void drop_unused_sizes(struct sizes *sizes) {
    while (sizes->count > 0 && sizes->items[sizes->count - 1] == 0)
        sizes->count--;
}

static bool are_positive_and_ascending(struct sizes sizes) {
    unsigned long previous = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        if (sizes.items[i] <= previous || sizes.items[i] > LARGEST_N)
            return false;
        previous = sizes.items[i];
    }
    return true;
}

static bool has_size(struct sizes sizes, unsigned long n) {
    for (size_t i = 0; i < sizes.count; i++)
        if (sizes.items[i] == n)
            return true;
    return false;
}

/* Returns a problem, or NULL. */
static const char *complete_sizes(struct function *function) {
    static unsigned long default_sizes[] = {10, 100, 1000, 10000};
    drop_unused_sizes(&function->sizes);
    if (function->sizes.count == 0) {
        function->sizes.items = default_sizes;
        function->sizes.count = COUNT_OF(default_sizes);
    }
    if (function->typical_n == 0)
        function->typical_n = function->sizes.items[function->sizes.count / 2];

    if (!are_positive_and_ascending(function->sizes))
        return permanent_text("%s/spec.c: .sizes must be positive and ascending", function->name);
    if (!has_size(function->sizes, function->typical_n))
        return permanent_text("%s/spec.c: .typical_n must be one of .sizes", function->name);

    /* A verdict must hold at least as far as the function is measured. */
    if (function->range != 0 && function->range < largest_size(function))
        function->range = largest_size(function);
    return NULL;
}

static bool has_strategy(struct cases cases, const char *strategy) {
    for (size_t i = 0; i < cases.count; i++)
        if (same_text(cases.items[i]->name.strategy, strategy))
            return true;
    return false;
}

/* Returns the first of these that exists: the strategy that the spec `named`, which may be NULL;
 * the `usual` one; and the function's first. */
static const char *choose_strategy(const struct function *function, struct cases cases,
                                   const char *named, const char *usual) {
    if (named) {
        if (has_strategy(cases, named))
            return named;
        note("%s/spec.c names the strategy '%s', which does not exist", function->name, named);
    }
    if (has_strategy(cases, usual))
        return usual;
    return cases.items[0]->name.strategy;
}

const char *complete_function(struct function *function, struct cases cases) {
    if (cases.count == 0)
        return permanent_text("%s has a spec.c but no strategy", function->name);
    for (size_t i = 0; i < cases.count; i++) {
        const struct built_case *item = cases.items[i];
        if (!item->has_run && !item->unavailable)
            return permanent_text("%s/%s.c: IMPLEMENTATION needs .run", function->name,
                                  item->name.strategy);
    }
    function->reference_strategy = choose_strategy(function, cases, function->baseline, "loop");
    function->eval_default = choose_strategy(function, cases, function->eval_default, "trampoline");
    return complete_sizes(function);
}
