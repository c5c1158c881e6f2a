#include "benchmark/user_functions.h"

#include "base/memory.h"
#include "base/files.h"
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

const char *outside_contents(const char *folder, struct names *functions,
                             struct names *usual_builds) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return lasting_text("--impls %s is not a folder that can be read: %s", folder,
                            strerror(errno));
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.' && has_spec(folder, entries[i]->d_name))
            names_add(functions, lasting_text("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    if (!functions->count)
        return lasting_text("%s has no FUNCTION/spec.c%s", folder,
                            has_spec(folder, ".")
                                ? ". It is a function itself: give --impls the folder above it"
                                : ": see docs/own-strategies.md");
    const char *path = lasting_text("%s/kit/usual-builds", own_folder());
    struct bytes list = file_read(path, PATH_MAX);
    if (!list.data)
        return lasting_text("cannot read %s: %s", path, strerror(errno));
    *usual_builds = names_split(list.data);
    free(list.data);
    return NULL;
}

static uint64_t hashed(uint64_t hash, const char *text) {
    do
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
    while (*text++);
    return hash;
}

/* One for each pair of a user's folder and an installed recbench. NULL if there is no place. */
static const char *cache_for(const char *real_folder) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/') {
        if (!home || !*home)
            return NULL;
        cache = lasting_text("%s/.cache", home);
    }
    uint64_t key = hashed(hashed(UINT64_C(0xCBF29CE484222325), real_folder), own_folder());
    return lasting_text("%s/recbench/%016" PRIx64, cache, key);
}

struct catalog outside_catalog(const char *folder, struct names builds, struct names functions) {
    char real_folder[PATH_MAX];
    if (!realpath(folder, real_folder))
        return (struct catalog){.problem = lasting_text("--impls %s: %s", folder, strerror(errno))};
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
    const char *command[] = {lasting_text("%s/kit/build-cases.sh", own_folder()),
                             real_folder,
                             cache,
                             names_joined(builds, " "),
                             names_joined(functions, " "),
                             NULL};
    if (!process_run(command, environment.items, false))
        problem = lasting_text("the functions in %s could not be built", folder);
    names_free(&environment);
    return problem ? (struct catalog){.problem = problem} : catalog_read(cache, builds, functions);
}
