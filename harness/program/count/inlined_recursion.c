#include "program/count/inlined_recursion.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/names.h"

#include <stdlib.h>

struct function {
    const struct symbol *symbol;
    unsigned long entry;
    struct direct_calls calls; /* borrowed from the module */
};

/* ---- What a function's code calls */

/* Jumps count too, since the outermost copy of a call may be a tail call. */
static size_t count_calls_to(const struct function *function, unsigned long target) {
    size_t count = 0;
    for (size_t i = 0; i < function->calls.count; i++)
        if (function->calls.items[i].target == target)
            count++;
    return count;
}

/* Returns the address of the first instruction by which the function calls itself, or NONE. */
static unsigned long site_of_self_call(const struct function *function) {
    for (size_t i = 0; i < function->calls.count; i++)
        if (function->calls.items[i].target == function->entry)
            return function->calls.items[i].site;
    return NONE;
}

static bool calls_another_function(const struct function *function, struct direct_call call) {
    return !call.is_jump && call.target != function->entry;
}

static bool was_made(struct profile sample, const char *module, struct direct_call call) {
    for (size_t i = 0; i < sample.count; i++)
        if (sample.items[i].site == call.site && same_text(sample.items[i].caller->module, module))
            return true;
    return false;
}

/* ---- Whether code may have been copied */

/* Code that holds a copy of a function calls all that the function does. */
static bool calls_all_that(const struct function *holder, const struct function *copied) {
    for (size_t i = 0; i < copied->calls.count; i++) {
        struct direct_call call = copied->calls.items[i];
        if (!call.is_jump && count_calls_to(holder, call.target) == 0)
            return false;
    }
    return true;
}

/* A call that stands in only one place shows that the body was not copied. Only the calls that the
 * sample made can show that, since the copies may all share one call that reports an error. */
static bool may_hold_itself(const struct function *function, struct profile sample) {
    for (size_t i = 0; i < function->calls.count; i++) {
        struct direct_call call = function->calls.items[i];
        if (calls_another_function(function, call) && count_calls_to(function, call.target) == 1 &&
            was_made(sample, function->symbol->module, call))
            return false;
    }
    return true;
}

/* A callee that is small enough to be inlined into its caller has been inlined into itself too. So
 * if it calls any other function, it repeats some call. */
static bool may_hold_callee(const struct function *caller, const struct function *callee) {
    bool has_calls = false;
    bool repeats_a_call = false;
    for (size_t i = 0; i < callee->calls.count; i++) {
        struct direct_call call = callee->calls.items[i];
        if (!calls_another_function(callee, call))
            continue;
        has_calls = true;
        if (count_calls_to(callee, call.target) > 1)
            repeats_a_call = true;
    }
    return (repeats_a_call || !has_calls) && calls_all_that(caller, callee);
}

/* Where `value` and `list` call each other, `list` may hold a copy of `value`. The sample has run
 * that copy if `list` made a call that `value` has too. */
static bool may_hold_caller(const struct function *callee, const struct function *caller,
                            struct profile sample) {
    for (size_t i = 0; i < callee->calls.count; i++) {
        struct direct_call call = callee->calls.items[i];
        if (calls_another_function(callee, call) && count_calls_to(caller, call.target) > 0 &&
            was_made(sample, caller->symbol->module, call))
            return calls_all_that(callee, caller);
    }
    return false;
}

/* ---- The search */

struct search {
    struct modules *modules;
    struct symbols *symbols;
    struct profile sample;
    struct profile found;
};

static void add_call(struct search *search, const struct function *caller, unsigned long site,
                     const struct function *callee) {
    APPEND(search->found, (struct call){.caller = caller->symbol,
                                        .site = site,
                                        .callee = callee->symbol,
                                        .entry = callee->entry});
}

static void search_callee(struct search *search, const struct function *caller,
                          struct direct_call call) {
    const char *module = caller->symbol->module;
    struct function callee = {.entry = call.target,
                              .calls = direct_calls_at(search->modules, module, call.target)};
    unsigned long self_call = site_of_self_call(&callee);
    if (self_call == NONE)
        return;
    bool may_have_reentered_caller =
        was_made(search->sample, module, call) && may_hold_caller(&callee, caller, search->sample);
    if (!may_have_reentered_caller && !may_hold_callee(caller, &callee))
        return;
    callee.symbol = symbol_at(search->modules, search->symbols, module, callee.entry);
    add_call(search, caller, call.site, &callee);
    add_call(search, &callee, self_call, &callee);
}

static void search_function(struct search *search, const struct symbol *symbol,
                            unsigned long entry) {
    struct function function = {.symbol = symbol,
                                .entry = entry,
                                .calls = direct_calls_at(search->modules, symbol->module, entry)};
    unsigned long self_call = site_of_self_call(&function);
    if (self_call != NONE && may_hold_itself(&function, search->sample))
        add_call(search, &function, self_call, &function);
    for (size_t i = 0; i < function.calls.count; i++)
        if (function.calls.items[i].target != entry)
            search_callee(search, &function, function.calls.items[i]);
}

/* Returns the instructions that each symbol ran itself, without its callees, by its id. The caller
 * frees the array. */
static long *own_instructions(struct profile profile, size_t symbol_count) {
    long *instructions = zeroed_array(symbol_count, sizeof *instructions);
    for (size_t i = 0; i < profile.count; i++) {
        const struct call *call = &profile.items[i];
        instructions[call->callee->id] += (long)call->instructions;
        instructions[call->caller->id] -= (long)call->instructions;
    }
    return instructions;
}

struct profile find_inlined_recursions(struct modules *modules, struct symbols *symbols,
                                       struct profile sample, struct profile of_empty_input) {
    struct search search = {.modules = modules, .symbols = symbols, .sample = sample};
    note_functions(modules, sample);
    long *on_sample = own_instructions(sample, symbols->count);
    long *on_empty_input = own_instructions(of_empty_input, symbols->count);
    for (size_t i = 0; i < sample.count; i++) {
        const struct call *call = &sample.items[i];
        /* A profile keeps the calls to one function together. */
        bool is_searched = i > 0 && calls_function(call - 1, call->callee, call->entry);
        size_t id = call->callee->id;
        if (!is_searched && has_module(call->callee) && on_sample[id] > on_empty_input[id])
            search_function(&search, call->callee, call->entry);
    }
    free(on_sample);
    free(on_empty_input);
    return search.found;
}
