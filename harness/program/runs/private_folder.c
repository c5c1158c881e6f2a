#include "program/runs/private_folder.h"

#include "base/memory.h"
#include "base/remove_tree.h"
#include "program/runs/show_neighbours.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The folder is given this time before each run. Whatever adds, removes or renames one of its
 * entries then sets another. It is a day in 2001, which every file system can store. */
static const struct timespec UNCHANGED_TIME = {.tv_sec = 1000000000};

/* The caller frees the path. */
static char *path_for_next_run(struct private_folder *folder) {
    folder->runs++;
    return formatted("%s/%010lu", folder->parent, folder->runs);
}

bool private_folder_open(struct private_folder *folder, const char *parent) {
    *folder = (struct private_folder){.parent = parent, .descriptor = -1};
    folder->path = path_for_next_run(folder);
    /* The mode is set again because mkdir applies the umask. */
    if (mkdir(folder->path, S_IRWXU) != 0 || chmod(folder->path, S_IRWXU) != 0)
        return false;
    folder->descriptor = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder->descriptor >= 0;
}

void private_folder_close(struct private_folder *folder) {
    close(folder->descriptor);
    neighbours_free(&folder->neighbours);
    free(folder->path);
}

/* A program may keep a cache by its input's path, and must not take one input for another. */
static bool give_new_name(struct private_folder *folder) {
    char *old_path = folder->path;
    folder->path = path_for_next_run(folder);
    bool is_renamed = rename(old_path, folder->path) == 0;
    free(old_path);
    return is_renamed;
}

static void list_neighbours(struct private_folder *folder, const struct run_paths *paths) {
    neighbours_free(&folder->neighbours);
    if (paths->sample_folder)
        folder->neighbours = neighbours_in(paths->sample_folder, paths->writable);
    folder->neighbours_key = paths->neighbours_key;
    folder->hidden = NULL;
    folder->was_changed = true;
}

/* Leaves the folder with just the neighbours, apart from one that has the input's name. */
static bool arrange_neighbours(struct private_folder *folder, const struct run_paths *paths) {
    if (folder->neighbours_key != paths->neighbours_key)
        list_neighbours(folder, paths);
    struct neighbour *to_hide = NULL;
    if (paths->input_name)
        to_hide = neighbour_named(folder->neighbours, paths->input_name);
    struct neighbour *hidden = folder->hidden;
    folder->hidden = to_hide;

    /* A write to a copy does not change the folder's time, so copies are always checked. In a
     * folder that needs no check, all that is missing is the neighbour that the last input hid. */
    if (folder->was_changed || folder->neighbours.has_copies) {
        if (!show_only_neighbours(folder->neighbours, folder->descriptor))
            return false;
    } else if (hidden == to_hide) {
        return true;
    } else if (hidden && !show_neighbour(hidden, folder->descriptor)) {
        return false;
    }
    return !to_hide || remove_tree(folder->descriptor, to_hide->name);
}

bool private_folder_begin_run(struct private_folder *folder, const struct run_paths *paths,
                              int *input) {
    if (!give_new_name(folder) || !arrange_neighbours(folder, paths))
        return false;
    if (paths->input_name) {
        *input = openat(folder->descriptor, paths->input_name,
                        O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        if (*input < 0)
            return false;
    }
    futimens(folder->descriptor, (struct timespec[]){UNCHANGED_TIME, UNCHANGED_TIME});
    return true;
}

bool private_folder_end_run(struct private_folder *folder, const struct run_paths *paths) {
    struct stat opened;
    struct stat named;
    if (fstat(folder->descriptor, &opened) != 0 || lstat(folder->path, &named) != 0)
        return false;
    folder->was_changed = opened.st_mtim.tv_sec != UNCHANGED_TIME.tv_sec;
    if (paths->input_name)
        remove_tree(folder->descriptor, paths->input_name);
    return named.st_ino == opened.st_ino && (opened.st_mode & ACCESSPERMS) == S_IRWXU;
}
