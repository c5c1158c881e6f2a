/* Reads Callgrind's output. Of its lines, only these matter here:
 *
 *     ob=/usr/bin/calc     the module of the functions that follow
 *     fn=term'2            the caller, at its second level
 *     cob=/lib/libc.so.6   the module of the next callee, if it is another
 *     cfn=strtol           the callee, at its first level
 *     calls=3 0x3f2a0      how often it was called, and at which address
 *     0x11f2 460           the call site, and the instructions that those calls took in all
 */
#include "program/count/profile.h"

#include "base/limits.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* ---- Keeping the calls sorted, with each listed once */

static int call_order(const void *left, const void *right) {
    const struct call *a = left;
    const struct call *b = right;
    int order = count_order(a->callee->id, b->callee->id);
    if (order == 0)
        order = count_order(a->entry, b->entry);
    if (order == 0)
        order = count_order(a->caller->id, b->caller->id);
    if (order == 0)
        order = count_order(a->site, b->site);
    return order;
}

static void merge_call(struct call *total, const struct call *more) {
    total->caller_levels |= more->caller_levels;
    total->callee_levels |= more->callee_levels;
    total->reentries += more->reentries;
    total->instructions += more->instructions;
    total->most_instructions = MAX(total->most_instructions, more->most_instructions);
}

static void sort_and_merge(struct profile *profile) {
    if (profile->count == 0)
        return;
    qsort(profile->items, profile->count, sizeof *profile->items, call_order);
    struct profile merged = {0};
    APPEND(merged, profile->items[0]);
    for (size_t i = 1; i < profile->count; i++) {
        struct call *last = &merged.items[merged.count - 1];
        if (call_order(last, &profile->items[i]) == 0)
            merge_call(last, &profile->items[i]);
        else
            APPEND(merged, profile->items[i]);
    }
    free(profile->items);
    *profile = merged;
}

void profile_add(struct profile *profile, struct profile more) {
    APPEND_ALL(*profile, more);
    sort_and_merge(profile);
}

const struct call *profile_find(struct profile profile, const struct call *like) {
    if (profile.count == 0)
        return NULL;
    return bsearch(like, profile.items, profile.count, sizeof *like, call_order);
}

bool calls_function(const struct call *call, const struct symbol *symbol, unsigned long entry) {
    return call->entry == entry && strcmp(call->callee->module, symbol->module) == 0;
}

level_set levels_of_function(struct profile profile, const struct symbol *symbol,
                             unsigned long entry) {
    level_set levels = 0;
    for (size_t i = 0; i < profile.count; i++)
        if (calls_function(&profile.items[i], symbol, entry))
            levels |= profile.items[i].callee_levels;
    return levels;
}

/* ---- Reading */

enum { DECIMAL = 10, HEXADECIMAL = 16 };

struct function_at_level {
    const struct symbol *symbol;
    unsigned long level;
};

struct reader {
    struct symbols *symbols;
    char *unread;
    const char *module, *callee_module;
    struct function_at_level caller, callee;
};

/* Returns the rest of the line if it starts with the key, or else NULL. */
static char *value_after(char *line, const char *key) {
    size_t length = strlen(key);
    return strncmp(line, key, length) == 0 ? line + length : NULL;
}

static const char *module_from(const char *value) {
    return strcmp(value, "???") == 0 ? "" : value;
}

static struct function_at_level function_from(struct reader *reader, const char *module,
                                              char *value) {
    unsigned long level = 1;
    char *mark = strrchr(value, '\'');
    unsigned long written_level = mark ? strtoul(mark + 1, NULL, DECIMAL) : 0;
    if (written_level > 1) {
        level = MIN(written_level, DEEPEST_LEVEL);
        *mark = '\0';
    }
    return (struct function_at_level){symbol_named(reader->symbols, module, value), level};
}

/* `value` is the rest of a "calls=" line. This reads the line after it too. */
static void read_call(struct reader *reader, char *value, struct profile *profile) {
    char *costs = strsep(&reader->unread, "\n");
    if (!costs || !reader->caller.symbol || !reader->callee.symbol)
        return;
    struct call call = {.caller = reader->caller.symbol,
                        .callee = reader->callee.symbol,
                        .caller_levels = (level_set)1 << (reader->caller.level - 1),
                        .callee_levels = (level_set)1 << (reader->callee.level - 1)};
    unsigned long calls = strtoul(value, &value, DECIMAL);
    call.entry = strtoul(value, NULL, HEXADECIMAL);
    call.site = strtoul(costs, &costs, HEXADECIMAL);
    call.instructions = strtoul(costs, NULL, DECIMAL);
    /* A call that began before an earlier file of the same process was written is counted as 0. */
    call.most_instructions = call.instructions / MAX(calls, 1);
    if (reader->callee.level > 1)
        call.reentries = calls;
    APPEND(*profile, call);
}

static void read_line(struct reader *reader, char *line, struct profile *profile) {
    char *module = value_after(line, "ob=");
    char *caller = value_after(line, "fn=");
    char *callee_module = value_after(line, "cob=");
    char *callee = value_after(line, "cfn=");
    char *calls = value_after(line, "calls=");
    if (module) {
        reader->module = module_from(module);
        reader->callee_module = reader->module;
    } else if (caller) {
        reader->caller = function_from(reader, reader->module, caller);
    } else if (callee_module) {
        reader->callee_module = module_from(callee_module);
    } else if (callee) {
        reader->callee = function_from(reader, reader->callee_module, callee);
    } else if (calls) {
        read_call(reader, calls, profile);
        reader->callee_module = reader->module;
    }
}

bool profile_add_output(struct profile *profile, char *text, struct symbols *symbols) {
    const char *last_line = "\ntotals:";
    if (!strstr(text, last_line))
        return false;
    struct reader reader = {.symbols = symbols, .unread = text, .module = "", .callee_module = ""};
    while (reader.unread) {
        char *line = strsep(&reader.unread, "\n");
        read_line(&reader, line, profile);
    }
    sort_and_merge(profile);
    return true;
}
