#include "program/runs/run_paths.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Programs keep shared memory and semaphores here, as files. */
static const char SHARED_MEMORY_FOLDER[] = "/dev/shm";

/* `start` is where a relative path starts, or NULL for the current folder. The caller frees the
 * result. */
static char *path_from(const char *start, const char *path) {
    if (path[0] == '/')
        return formatted("%s", path);
    return formatted("%s/%s", start ? start : ".", path);
}

/* Returns the real path of the folder that holds a file, or NULL. The path must have a slash. The
 * caller frees the result. */
static char *real_folder_of(const char *path) {
    int folder_length = (int)(basename(path) - path);
    char *folder = formatted("%.*s", folder_length, path);
    char *real_folder = realpath(folder, NULL);
    free(folder);
    return real_folder;
}

/* Like realpath, but the last name in the path need not exist yet. It removes any final slash. */
static char *real_path_of_future_file(char *path) {
    char *real_path = realpath(path, NULL);
    if (real_path)
        return real_path;
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--)
        path[end - 1] = '\0';
    char *real_folder = real_folder_of(path);
    if (!real_folder)
        return NULL;
    real_path = formatted("%s/%s", same_text(real_folder, "/") ? "" : real_folder, basename(path));
    free(real_folder);
    return real_path;
}

static struct names writable_paths(const struct program *program) {
    struct names writable = {0};
    APPEND(writable, formatted("%s", program->limits_writes ? SHARED_MEMORY_FOLDER : "/"));
    for (size_t i = 0; i < program->writes.count; i++) {
        char *path = path_from(program->folder, program->writes.items[i]);
        char *real_path = real_path_of_future_file(path);
        if (real_path)
            APPEND(writable, real_path);
        free(path);
    }
    return writable;
}

static uint64_t hash_with_text(uint64_t hash, const char *text) {
    return hash_with_bytes(hash, text, strlen(text) + 1);
}

static uint64_t key_of(const char *sample_folder, struct names writable) {
    uint64_t key = hash_with_text(0, sample_folder);
    for (size_t i = 0; i < writable.count; i++)
        key = hash_with_text(key, writable.items[i]);
    return key;
}

struct run_paths run_paths_of(const struct program *program) {
    struct run_paths paths = {.writable = writable_paths(program)};
    paths.limits_writes = !names_contain(paths.writable, "/");
    if (!shape_makes_input(program->input))
        return paths;
    paths.input_name = "input";
    if (!sample_that_names_input(program))
        return paths;

    paths.input_name = basename(program->input_like);
    char *sample = path_from(program->input_folder, program->input_like);
    paths.sample_folder = real_folder_of(sample);
    free(sample);
    if (paths.sample_folder)
        paths.neighbours_key = key_of(paths.sample_folder, paths.writable);
    return paths;
}

void run_paths_free(struct run_paths *paths) {
    for (size_t i = 0; i < paths->writable.count; i++)
        free((char *)paths->writable.items[i]);
    names_free(&paths->writable);
    free(paths->sample_folder);
}
