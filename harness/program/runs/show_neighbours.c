#include "program/runs/show_neighbours.h"

#include "base/remove_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* The copy gets the original's times, so that any later write to it shows in those. */
static bool copy_contents(int original, int folder, const char *name) {
    struct stat facts = {0};
    fstat(original, &facts);
    int copy =
        openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, facts.st_mode & ACCESSPERMS);
    if (copy < 0)
        return false;
    ssize_t bytes = 1;
    while (bytes > 0)
        bytes = sendfile(copy, original, NULL, (size_t)facts.st_size);
    futimens(copy, (struct timespec[]){facts.st_atim, facts.st_mtim});
    close(copy);
    return bytes == 0;
}

static bool copy_file(const struct neighbour *neighbour, int folder) {
    int original = open(neighbour->original, O_RDONLY | O_CLOEXEC);
    /* An original that has gone since it was listed is no longer a neighbour. */
    if (original < 0)
        return true;
    bool is_copied = copy_contents(original, folder, neighbour->name);
    close(original);
    return is_copied;
}

static int open_subfolder(int folder, const char *name) {
    return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool show_contents(const struct neighbour *neighbour, int folder) {
    int subfolder = open_subfolder(folder, neighbour->name);
    if (subfolder < 0)
        return false;
    bool is_shown = show_only_neighbours(neighbour->contents, subfolder);
    close(subfolder);
    return is_shown;
}

static bool create_in(int folder, const struct neighbour *neighbour) {
    if (neighbour->kind == NEIGHBOUR_LINK)
        return symlinkat(neighbour->original, folder, neighbour->name) == 0;
    if (neighbour->kind == NEIGHBOUR_COPIED_FILE)
        return copy_file(neighbour, folder);
    return mkdirat(folder, neighbour->name, S_IRWXU) == 0 && show_contents(neighbour, folder);
}

bool show_neighbour(struct neighbour *neighbour, int folder) {
    if (!create_in(folder, neighbour))
        return false;
    fstatat(folder, neighbour->name, &neighbour->shown, AT_SYMLINK_NOFOLLOW);
    return true;
}

/* Whether the folder's entry is still the link or the copy that was made for the neighbour. */
static bool is_unchanged(const struct neighbour *neighbour, int folder,
                         const struct dirent *entry) {
    const struct stat *shown = &neighbour->shown;
    /* A link cannot be written to, only replaced. This saves a call for each of many links. */
    if (neighbour->kind == NEIGHBOUR_LINK && entry->d_type == DT_LNK)
        return entry->d_ino == shown->st_ino;
    struct stat now;
    if (fstatat(folder, entry->d_name, &now, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (now.st_ino != shown->st_ino || now.st_mode != shown->st_mode)
        return false;
    if (neighbour->kind == NEIGHBOUR_COPIED_FOLDER)
        return true;
    return now.st_size == shown->st_size && now.st_mtim.tv_sec == shown->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == shown->st_mtim.tv_nsec;
}

/* Sets `is_shown` for each neighbour that the folder has unchanged, and removes all else. */
static bool remove_all_but_unchanged(struct neighbours neighbours, int folder) {
    for (size_t i = 0; i < neighbours.count; i++)
        neighbours.items[i].is_shown = false;
    DIR *entries = fdopendir(open_subfolder(folder, "."));
    if (!entries)
        return false;
    bool is_clean = true;
    for (struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        struct neighbour *neighbour = neighbour_named(neighbours, entry->d_name);
        if (neighbour && is_unchanged(neighbour, folder, entry))
            neighbour->is_shown = true;
        else if (!is_dot_or_dot_dot(entry->d_name) && !remove_tree(folder, entry->d_name))
            is_clean = false;
    }
    closedir(entries);
    return is_clean;
}

bool show_only_neighbours(struct neighbours neighbours, int folder) {
    bool has_succeeded = remove_all_but_unchanged(neighbours, folder);
    for (size_t i = 0; i < neighbours.count && has_succeeded; i++) {
        struct neighbour *neighbour = &neighbours.items[i];
        if (!neighbour->is_shown)
            has_succeeded = show_neighbour(neighbour, folder);
        else if (neighbour->kind == NEIGHBOUR_COPIED_FOLDER)
            has_succeeded = show_contents(neighbour, folder);
    }
    return has_succeeded;
}
