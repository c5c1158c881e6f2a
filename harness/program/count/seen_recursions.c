#include "program/count/seen_recursions.h"

#include "base/limits.h"
#include "base/memory.h"
#include "program/count/bounded.h"
#include "program/count/library_routines.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* ---- What the samples show */

static struct seen_function *find_or_add_function(struct seen_recursions *seen,
                                                  const struct call *call) {
    for (size_t i = 0; i < seen->functions.count; i++) {
        struct seen_function *function = &seen->functions.items[i];
        if (calls_function(call, function->symbol, function->entry))
            return function;
    }
    APPEND(seen->functions, (struct seen_function){.symbol = call->callee, .entry = call->entry});
    return &seen->functions.items[seen->functions.count - 1];
}

/* An instruction may be listed under two callers, since gcc's `f.cold` jumps back into `f`. */
static bool is_made_at(const struct call *call, const struct seen_site *site) {
    return call->site == site->address && same_text(call->caller->module, site->caller->module);
}

static void add_site(struct seen_recursions *seen, const struct call *call) {
    for (size_t i = 0; i < seen->sites.count; i++)
        if (is_made_at(call, &seen->sites.items[i]))
            return;
    APPEND(seen->sites, (struct seen_site){.caller = call->caller, .address = call->site});
}

void add_sample_profile(struct seen_recursions *seen, const char *sample, struct profile profile,
                        struct profile of_empty_input) {
    for (size_t i = 0; i < profile.count; i++) {
        const struct call *call = &profile.items[i];
        const struct call *usual = profile_find(of_empty_input, call);
        unsigned long usual_reentries = usual ? usual->reentries : 0;
        if (call->reentries <= usual_reentries)
            continue;
        /* A static function that calls its namesake puts that one at level 2, and at no other. */
        if (levels_in_set(levels_of_function(profile, call->callee, call->entry)) < 2)
            continue;
        struct seen_function *function = find_or_add_function(seen, call);
        function->has_recursed = true;
        names_add(&function->samples, sample);
        add_site(seen, call);
    }
    profile_add(&seen->calls, profile);
}

void add_inlined_recursions(struct seen_recursions *seen, const char *sample,
                            struct profile unmade) {
    for (size_t i = 0; i < unmade.count; i++) {
        const struct call *call = &unmade.items[i];
        if (call->caller == call->callee)
            names_add(&find_or_add_function(seen, call)->samples, sample);
    }
    profile_add(&seen->calls, unmade);
}

/* ---- Leaving out what needs no test */

/* Code with no module is a PLT stub if all that it does is to jump on. */
static bool is_stub(struct profile calls, const struct symbol *symbol) {
    if (has_module(symbol))
        return false;
    for (size_t i = 0; i < calls.count; i++)
        if (calls.items[i].caller == symbol && !calls.items[i].is_jump)
            return false;
    return true;
}

/* A compiler moves the rare paths of `f` to `f.cold`, which runs in the frame of `f`. Callgrind
 * takes each jump there for a call that does not return. */
static bool is_cold_part(const struct symbol *symbol) {
    return strstr(symbol->name, ".cold") != NULL;
}

static int place_order(const struct symbol *a, unsigned long a_address, const struct symbol *b,
                       unsigned long b_address) {
    int order = strcmp(a->module, b->module);
    if (order == 0)
        order = count_order(a_address, b_address);
    return order;
}

static int function_order(const void *left, const void *right) {
    const struct seen_function *a = left;
    const struct seen_function *b = right;
    return place_order(a->symbol, a->entry, b->symbol, b->entry);
}

static int site_order(const void *left, const void *right) {
    const struct seen_site *a = left;
    const struct seen_site *b = right;
    return place_order(a->caller, a->address, b->caller, b->address);
}

/* A library routine stays in the graph, since a callback of the program's may recurse through it.
 */
static void keep_real_functions(struct seen_recursions *seen, const bool *is_library_routine) {
    size_t kept = 0;
    for (size_t i = 0; i < seen->functions.count; i++) {
        struct seen_function function = seen->functions.items[i];
        const struct symbol *symbol = function.symbol;
        bool is_own_function = !is_library_routine[symbol->id] && !is_cold_part(symbol) &&
                               !is_stub(seen->calls, symbol);
        function.cycle = is_own_function ? find_cycle(&seen->graph, symbol) : NO_CYCLE;
        if (function.cycle == NO_CYCLE) {
            names_free(&function.samples);
            continue;
        }
        seen->functions.items[kept] = function;
        kept++;
    }
    seen->functions.count = kept;
}

static bool is_in_a_cycle(const struct seen_recursions *seen, const struct seen_site *site) {
    for (size_t i = 0; i < seen->calls.count; i++) {
        const struct call *call = &seen->calls.items[i];
        if (is_made_at(call, site) && cycle_of_call(&seen->graph, call) != NO_CYCLE)
            return true;
    }
    return false;
}

static void keep_real_sites(struct seen_recursions *seen, const bool *is_library_routine) {
    size_t kept = 0;
    for (size_t i = 0; i < seen->sites.count; i++) {
        struct seen_site site = seen->sites.items[i];
        if (is_library_routine[site.caller->id] || is_stub(seen->calls, site.caller) ||
            !is_in_a_cycle(seen, &site))
            continue;
        seen->sites.items[kept] = site;
        kept++;
    }
    seen->sites.count = kept;
}

void keep_real_recursions(struct seen_recursions *seen, size_t symbol_count,
                          struct names patterns) {
    if (seen->functions.count == 0)
        return;
    qsort(seen->functions.items, seen->functions.count, sizeof(struct seen_function),
          function_order);
    if (seen->sites.count > 0)
        qsort(seen->sites.items, seen->sites.count, sizeof(struct seen_site), site_order);

    seen->graph = call_graph_of(seen->calls, symbol_count);
    bool *is_library_routine = find_library_routines(seen->calls, symbol_count);
    for (size_t i = 0; i < seen->functions.count; i++) {
        const struct seen_function *function = &seen->functions.items[i];
        const struct symbol *symbol = function->symbol;
        if (is_library_routine[symbol->id] || !is_bounded(patterns, function->name, symbol->module))
            continue;
        /* If input cannot deepen a function, it cannot deepen a cycle that goes through it. */
        seen->graph.is_left_out[symbol->id] = true;
        names_add(&seen->bounded, function->name);
    }
    keep_real_functions(seen, is_library_routine);
    keep_real_sites(seen, is_library_routine);
    free(is_library_routine);
}

/* ---- What the shapes show */

static bool has_deepest_level(level_set levels) {
    return levels >> (DEEPEST_LEVEL - 1) != 0;
}

/* The levels must rise at least half as fast as n. A fixed depth below the recursion spoils their
 * ratio, and inlining spoils their difference, so either of the two will do. */
static bool keeps_pace_with_n(level_set shallow, level_set deep,
                              const struct shape_profiles *profiles) {
    unsigned long few = MAX(levels_in_set(shallow), 1);
    unsigned long many = levels_in_set(deep);
    bool by_difference = 2 * (many - few) >= profiles->deep_n - profiles->shallow_n;
    bool by_ratio = 2 * many * profiles->shallow_n >= few * profiles->deep_n;
    return by_difference || by_ratio || has_deepest_level(deep);
}

/* More calls are not enough, because a flat list of small nests makes more calls too. */
static bool function_goes_deeper(const struct seen_function *function,
                                 const struct shape_profiles *profiles) {
    level_set shallow = levels_of_function(profiles->shallow, function->symbol, function->entry);
    level_set deep = levels_of_function(profiles->deep, function->symbol, function->entry);
    if (profiles->overflows && has_deepest_level(deep))
        return true;
    if (levels_in_set(deep) <= MAX(levels_in_set(shallow), 1))
        return false;
    return profiles->deep_n == 0 || keeps_pace_with_n(shallow, deep, profiles);
}

/* Returns the levels and the cost of the calls from one site, to whichever function. */
static struct call calls_made_at(struct profile profile, const struct seen_site *site) {
    struct call total = {0};
    for (size_t i = 0; i < profile.count; i++) {
        const struct call *call = &profile.items[i];
        if (!is_made_at(call, site))
            continue;
        total.caller_levels |= call->caller_levels;
        total.most_instructions = MAX(total.most_instructions, call->most_instructions);
    }
    return total;
}

/* A nest may make some call at every level, and yet go deeper through another. Only the call that
 * leads on down holds the work of all the levels below, so only its cost grows with n. */
static bool site_goes_deeper(const struct seen_site *site, const struct shape_profiles *profiles) {
    const double least_growth_in_cost = 1.5;
    struct call shallow = calls_made_at(profiles->shallow, site);
    struct call deep = calls_made_at(profiles->deep, site);
    if (profiles->overflows && has_deepest_level(deep.caller_levels))
        return true;
    bool has_more_levels =
        levels_in_set(deep.caller_levels) > MAX(levels_in_set(shallow.caller_levels), 1);
    double least_cost = least_growth_in_cost * (double)shallow.most_instructions;
    return has_more_levels && (double)deep.most_instructions > least_cost;
}

struct names note_deepening(struct seen_recursions *seen, const struct shape_profiles *profiles) {
    struct names deepened = {0};
    for (size_t i = 0; i < seen->functions.count; i++) {
        struct seen_function *function = &seen->functions.items[i];
        if (!function->is_deepened && function_goes_deeper(function, profiles)) {
            function->is_deepened = true;
            names_add(&deepened, function->name);
        }
    }
    for (size_t i = 0; i < seen->sites.count; i++)
        if (site_goes_deeper(&seen->sites.items[i], profiles))
            seen->sites.items[i].is_deepened = true;
    return deepened;
}

bool deepens_another_function(const struct seen_recursions *seen,
                              const struct shape_profiles *profiles) {
    for (size_t i = 0; i < seen->functions.count; i++) {
        const struct seen_function *function = &seen->functions.items[i];
        if (!function->is_deepened && function_goes_deeper(function, profiles))
            return true;
    }
    return false;
}

bool has_open_account(const struct seen_recursions *seen, enum account account) {
    for (size_t i = 0; i < seen->functions.count; i++)
        if (!seen->functions.items[i].is_deepened)
            return true;
    for (size_t i = 0; account == BY_CALL_SITE && i < seen->sites.count; i++)
        if (!seen->sites.items[i].is_deepened)
            return true;
    return false;
}

bool may_settle_account(const struct seen_recursions *seen, enum account account,
                        struct profile deep) {
    /* Whatever goes deeper than in a shallow run also goes deeper than in no run at all. */
    struct shape_profiles at_best = {.deep = deep};
    if (deepens_another_function(seen, &at_best))
        return true;
    for (size_t i = 0; account == BY_CALL_SITE && i < seen->sites.count; i++) {
        const struct seen_site *site = &seen->sites.items[i];
        if (!site->is_deepened && site_goes_deeper(site, &at_best))
            return true;
    }
    return false;
}

void seen_recursions_free(struct seen_recursions *seen) {
    for (size_t i = 0; i < seen->functions.count; i++)
        names_free(&seen->functions.items[i].samples);
    free(seen->functions.items);
    free(seen->sites.items);
    free(seen->calls.items);
    names_free(&seen->bounded);
    call_graph_free(&seen->graph);
}
