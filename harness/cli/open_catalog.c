/* Opens the built-in catalogue, or decides which of a user's functions and builds to compile. */
#include "cli/open_catalog.h"

#include "base/memory.h"
#include "benchmark/user_functions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A build's name becomes part of a path and of a command, so it may hold only these characters. */
static bool is_allowed_in_build_name(char c, size_t position) {
    if (isalnum((unsigned char)c))
        return true;
    return position > 0 && strchr("-_+.", c);
}

/* Returns the usual spelling of a build, such as gcc-O2 for GCC_o2, as a permanent text. */
static const char *normal_build_name(const char *typed) {
    char *name = permanent_copy(typed, strlen(typed) + 1);
    for (size_t i = 0; name[i]; i++) {
        if (!is_allowed_in_build_name(name[i], i))
            fail("unknown build '%.80s'. Name one such as gcc-O2, gcc-Os or clang-19-O3", typed);
        name[i] = (char)tolower((unsigned char)name[i]);
        bool follows_dash = i > 0 && name[i - 1] == '-';
        if (name[i] == '_')
            name[i] = '-';
        else if (name[i] == 'o' && follows_dash)
            name[i] = 'O';
    }

    if (!strstr(name, "-O"))
        fail("the build '%.80s' has no optimisation level. Write it with the letter O, as in "
             "gcc-O0 or clang-19-O3",
             typed);
    return name;
}

/* The list may name any build, and `all` in it stands for the usual ones. */
static struct names builds_to_compile(const char *list, struct names usual_builds) {
    struct names builds = {0};
    struct names words = names_split(list);
    for (size_t w = 0; w < words.count; w++) {
        if (means_all(words.items[w])) {
            for (size_t i = 0; i < usual_builds.count; i++)
                names_add(&builds, usual_builds.items[i]);
        } else {
            names_add(&builds, normal_build_name(words.items[w]));
        }
    }
    names_free(&words);
    if (builds.count == 0)
        fail("no build was named. Name one such as gcc-O2, gcc-Os or clang-19-O3");
    return builds;
}

static struct catalog compile_user_functions(const struct options *options,
                                             const char *typed_functions,
                                             const char *default_build_name) {
    const char *folder = options->texts[OPTION_IMPLS];
    struct names all_functions = {0};
    struct names usual_builds = {0};
    fail_on(user_folder_contents(folder, &all_functions, &usual_builds));

    struct names functions = all_functions;
    if (typed_functions)
        functions = names_require_list(all_functions, typed_functions, "function");
    const char *typed_builds = options->texts[OPTION_BUILD];
    const char *wanted_builds = typed_builds ?: default_build_name;
    struct names builds = builds_to_compile(wanted_builds ?: "all", usual_builds);
    struct catalog catalog = user_catalog(folder, builds, functions);

    /* If the default build's compiler is not installed, one of the usual builds takes its place. */
    bool uses_default_build = !typed_builds && default_build_name;
    if (uses_default_build && !catalog.problem && catalog.cases.count == 0)
        catalog = user_catalog(folder, usual_builds, functions);
    /* Only some cases were compiled, but the catalogue must know what that left out, so that its
     * results are marked as narrowed. */
    catalog.functions = all_functions;
    catalog.may_lack_builds = wanted_builds != NULL;
    return catalog;
}

static _Noreturn void fail_for_lack_of_compilers(struct builds builds) {
    struct names names = {0};
    for (size_t i = 0; i < builds.count; i++)
        names_add(&names, builds.items[i].name);
    fail("the compiler is not installed for %s", names_joined(names, ", "));
}

struct catalog open_catalog(const struct options *options, const char *typed_functions,
                            const char *default_build_name) {
    struct catalog catalog;
    if (has_option(options, OPTION_IMPLS))
        catalog = compile_user_functions(options, typed_functions, default_build_name);
    else
        catalog = catalog_built_in();
    fail_on(catalog.problem);
    if (catalog.cases.count == 0)
        fail_for_lack_of_compilers(catalog.builds);
    return catalog;
}
