/* Finds a user's functions, and has the kit compile them. The kit is the folder of scripts and
 * makefiles, installed beside recbench, that builds workers. */
#include "benchmark/user_functions.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/process.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The list of usual builds is one short line. */
enum { LARGEST_BUILD_LIST_BYTES = 4096 };

/* A subfolder is a function if it has a spec, in C or in C++. */
static bool has_spec(const char *folder, const char *subfolder) {
    static const char *const extensions[] = {"c", "cc", "cpp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        char *path = formatted("%s/%s/spec.%s", folder, subfolder, extensions[i]);
        bool exists = access(path, F_OK) == 0;
        free(path);
        if (exists)
            return true;
    }
    return false;
}

/* Returns a problem, or NULL. */
static const char *find_functions(const char *folder, struct names *functions) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return permanent_text("--impls %s is not a folder that can be read: %s", folder,
                              strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        bool is_hidden = name[0] == '.';
        if (!is_hidden && has_spec(folder, name))
            names_add(functions, permanent_text("%s", name));
        free(entries[i]);
    }
    free(entries);
    if (functions->count > 0)
        return NULL;

    const char *advice = ": see docs/own-strategies.md";
    if (has_spec(folder, "."))
        advice = ". It is a function itself: give --impls the folder above it";
    return permanent_text("%s has no FUNCTION/spec.c%s", folder, advice);
}

/* Returns a problem, or NULL. */
static const char *read_usual_builds(struct names *builds) {
    const char *path = permanent_text("%s/kit/usual-builds", own_folder());
    struct bytes list = file_read(path, LARGEST_BUILD_LIST_BYTES);
    if (!list.data)
        return permanent_text("cannot read %s: %s", path, strerror(errno));
    *builds = names_split(list.data);
    free(list.data);
    return NULL;
}

const char *user_folder_contents(const char *folder, struct names *functions,
                                 struct names *usual_builds) {
    const char *problem = find_functions(folder, functions);
    if (problem)
        return problem;
    return read_usual_builds(usual_builds);
}

/* Where the user's caches go, or NULL. The XDG convention says to ignore a relative path. */
static const char *cache_home(void) {
    const char *named = getenv("XDG_CACHE_HOME");
    if (named && named[0] == '/')
        return named;
    const char *home = getenv("HOME");
    if (home && home[0] != '\0')
        return permanent_text("%s/.cache", home);
    return NULL;
}

/* Each pair of a user's folder and an installed recbench has its own cache, because workers hold
 * part of recbench. Returns NULL if there is no place for one. */
static const char *cache_for(const char *real_folder) {
    const char *home = cache_home();
    if (!home)
        return NULL;
    const char *installed = own_folder();
    /* The first path's NUL is hashed too, to mark where the second path starts. */
    uint64_t hash = 0;
    hash = hash_with_bytes(hash, real_folder, strlen(real_folder) + 1);
    hash = hash_with_bytes(hash, installed, strlen(installed));
    return permanent_text("%s/recbench/%016" PRIx64, home, hash);
}

/* Returns whether it succeeded. The compilers' messages go to stderr. */
static bool build_cases(const char *real_folder, const char *cache, struct names builds,
                        struct names functions) {
    /* If a make is running recbench, its variables are meant for its own rules, not the kit's. */
    struct names environment = environment_without(
        (const char *[]){"MAKE=", "MAKEFLAGS=", "MAKEFILES=", "MAKELEVEL=", "MFLAGS=",
                         "GNUMAKEFLAGS=", "BASE=", "PROBES=", "VERBOSE=", NULL});
    APPEND(environment, NULL);
    const char *command[] = {permanent_text("%s/kit/build-cases.sh", own_folder()),
                             real_folder,
                             cache,
                             names_joined(builds, " "),
                             names_joined(functions, " "),
                             NULL};
    const bool quiet = false;
    bool succeeded = process_run(command, environment.items, quiet);
    names_free(&environment);
    return succeeded;
}

static struct catalog failure(const char *problem) {
    return (struct catalog){.problem = problem};
}

struct catalog user_catalog(const char *folder, struct names builds, struct names functions) {
    const char *real_folder = path_resolved(folder);
    if (!real_folder)
        return failure(permanent_text("--impls %s: %s", folder, strerror(errno)));

    const char *cache = cache_for(real_folder);
    if (!cache)
        return failure("--impls needs a place to compile into: set XDG_CACHE_HOME or HOME");
    const char *problem = folder_create(cache);
    if (problem)
        return failure(problem);

    if (!build_cases(real_folder, cache, builds, functions))
        return failure(permanent_text("the functions in %s could not be built", folder));
    return catalog_read(cache, builds, functions);
}
