#include "program/count/bounded.h"

#include "base/memory.h"
#include "results/cycle_listing.h"

#include <fnmatch.h>
#include <string.h>

/* The parameters are in the last pair of brackets, which may hold other pairs. */
const char *pattern_for(const char *function) {
    size_t depth = 0;
    for (size_t length = strlen(function); length > 1; length--) {
        char character = function[length - 1];
        if (character == '(' && depth == 1)
            return permanent_text("%.*s", (int)length - 1, function);
        if (character == '(' && depth > 0)
            depth--;
        else if (character == ')')
            depth++;
        else if (character == ':' && depth == 0)
            break; /* Any brackets before this one belong to a class or a namespace. */
    }
    return function;
}

static bool any_matches(struct names patterns, const char *text) {
    for (size_t i = 0; i < patterns.count; i++)
        if (same_text(patterns.items[i], text) || fnmatch(patterns.items[i], text, 0) == 0)
            return true;
    return false;
}

bool is_bounded(struct names patterns, const char *function, const char *module_path) {
    return any_matches(patterns, function) || any_matches(patterns, pattern_for(function)) ||
           any_matches(patterns, short_name(function)) ||
           any_matches(patterns, basename(module_path));
}

bool bounds_everything(struct names patterns) {
    return names_contain(patterns, "*");
}
