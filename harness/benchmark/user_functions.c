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

static bool has_spec(const char *folder, const char *name) {
    static const char *const endings[] = {"c", "cc", "cpp"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(endings) && !found; i++) {
        char *path = formatted("%s/%s/spec.%s", folder, name, endings[i]);
        found = access(path, F_OK) == 0;
        free(path);
    }
    return found;
}

const char *user_folder_contents(const char *folder, struct names *functions,
                                 struct names *usual_builds) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return permanent_text("--impls %s is not a folder that can be read: %s", folder,
                              strerror(errno));
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.' && has_spec(folder, entries[i]->d_name))
            names_add(functions, permanent_text("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    if (!functions->count)
        return permanent_text("%s has no FUNCTION/spec.c%s", folder,
                              has_spec(folder, ".")
                                  ? ". It is a function itself: give --impls the folder above it"
                                  : ": see docs/own-strategies.md");
    const char *path = permanent_text("%s/kit/usual-builds", own_folder());
    struct bytes list = file_read(path, PATH_MAX);
    if (!list.data)
        return permanent_text("cannot read %s: %s", path, strerror(errno));
    *usual_builds = names_split(list.data);
    free(list.data);
    return NULL;
}

/* One for each pair of a user's folder and an installed recbench. NULL if there is no place. */
static const char *cache_for(const char *real_folder) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/') {
        if (!home || !*home)
            return NULL;
        cache = permanent_text("%s/.cache", home);
    }
    const char *installed = own_folder();
    uint64_t key = hash_with_bytes(0, real_folder, strlen(real_folder) + 1);
    key = hash_with_bytes(key, installed, strlen(installed));
    return permanent_text("%s/recbench/%016" PRIx64, cache, key);
}

struct catalog user_catalog(const char *folder, struct names builds, struct names functions) {
    char real_folder[PATH_MAX];
    if (!realpath(folder, real_folder))
        return (struct catalog){.problem =
                                    permanent_text("--impls %s: %s", folder, strerror(errno))};
    const char *cache = cache_for(real_folder);
    const char *problem = cache
                              ? folder_create(cache)
                              : "--impls needs a place to compile into: set XDG_CACHE_HOME or HOME";
    if (problem)
        return (struct catalog){.problem = problem};
    /* What a make that runs recbench has set is meant for its own rules. */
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
    if (!process_run(command, environment.items, false))
        problem = permanent_text("the functions in %s could not be built", folder);
    names_free(&environment);
    return problem ? (struct catalog){.problem = problem} : catalog_read(cache, builds, functions);
}
