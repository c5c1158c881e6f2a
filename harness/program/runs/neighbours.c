#include "program/runs/neighbours.h"

#include "base/files.h"
#include "base/remove_tree.h"
#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* A sample may lie in a home folder, or at the top of a large project. The copies are checked
 * before every run, so those in subfolders are limited in number too. */
enum { MOST_COPIED_BYTES = 64 << 20, MOST_COPIES_IN_SUBFOLDERS = 1000 };

/* ---- Listing them */

struct listing {
    struct names writable;
    off_t copied_bytes;
    size_t copies_in_subfolders;
    bool is_incomplete;
};

static bool is_dot_or_dot_dot(const char *name) {
    return same_text(name, ".") || same_text(name, "..");
}

/* A sample in TMPDIR has the private folders themselves beside it. */
static int is_listed(const struct dirent *entry) {
    return !is_dot_or_dot_dot(entry->d_name) &&
           fnmatch("recbench-[0-9]*[0-9]", entry->d_name, 0) != 0;
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Whether a program could change this file, or anything in this folder. */
static bool may_be_written(const struct listing *listing, const char *path) {
    for (size_t i = 0; i < listing->writable.count; i++) {
        const char *writable = listing->writable.items[i];
        if (path_is_within(path, writable) || path_is_within(writable, path))
            return true;
    }
    return false;
}

/* Sets the neighbour's kind. Returns false if it cannot be shown. */
static bool choose_kind(struct listing *listing, struct neighbour *neighbour) {
    neighbour->kind = NEIGHBOUR_LINK;
    if (!may_be_written(listing, neighbour->original))
        return true;
    struct stat facts;
    if (stat(neighbour->original, &facts) != 0 || access(neighbour->original, R_OK) != 0)
        return false;
    if (S_ISDIR(facts.st_mode)) {
        neighbour->kind = NEIGHBOUR_COPIED_FOLDER;
        return true;
    }
    if (!S_ISREG(facts.st_mode))
        return false;
    if (listing->copied_bytes + facts.st_size > MOST_COPIED_BYTES) {
        listing->is_incomplete = true;
        return false;
    }
    listing->copied_bytes += facts.st_size;
    neighbour->kind = NEIGHBOUR_COPIED_FILE;
    return true;
}

/* Lists one folder, but not the contents of its subfolders. */
static struct neighbours list_folder(struct listing *listing, const char *folder, size_t most) {
    struct neighbours neighbours = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_listed, compare_entries);
    for (int i = 0; i < count; i++) {
        struct neighbour neighbour = {.original = formatted("%s/%s", folder, entries[i]->d_name)};
        neighbour.name = basename(neighbour.original);
        free(entries[i]);
        if (neighbours.count == most)
            listing->is_incomplete = true;
        if (neighbours.count == most || !choose_kind(listing, &neighbour)) {
            free(neighbour.original);
            continue;
        }
        if (neighbour.kind != NEIGHBOUR_LINK)
            neighbours.has_copies = true;
        APPEND(neighbours, neighbour);
    }
    free(entries);
    return neighbours;
}

struct folder_queue {
    struct neighbour **items;
    size_t count;
};

static void enqueue_copied_folders(struct folder_queue *queue, struct neighbours neighbours) {
    for (size_t i = 0; i < neighbours.count; i++)
        if (neighbours.items[i].kind == NEIGHBOUR_COPIED_FOLDER)
            APPEND(*queue, &neighbours.items[i]);
}

/* It goes level by level, so that what is nearest to the sample comes within the limits. */
static void list_subfolders(struct listing *listing, struct neighbours neighbours) {
    struct folder_queue queue = {0};
    enqueue_copied_folders(&queue, neighbours);
    for (size_t i = 0; i < queue.count; i++) {
        struct neighbour *folder = queue.items[i];
        size_t room = MOST_COPIES_IN_SUBFOLDERS - listing->copies_in_subfolders;
        folder->contents = list_folder(listing, folder->original, room);
        listing->copies_in_subfolders += folder->contents.count;
        enqueue_copied_folders(&queue, folder->contents);
    }
    free(queue.items);
}

struct neighbours neighbours_in(const char *folder, struct names writable) {
    struct listing listing = {.writable = writable};
    /* A slash is put before each name, so the root must not bring its own. */
    struct neighbours neighbours =
        list_folder(&listing, same_text(folder, "/") ? "/." : folder, SIZE_MAX);
    list_subfolders(&listing, neighbours);

    static atomic_flag has_been_noted = ATOMIC_FLAG_INIT;
    if (listing.is_incomplete && !atomic_flag_test_and_set(&has_been_noted))
        note("%s is too large to copy beside {input}, so some of its files are left out. If the "
             "program needs them, put them with the sample in a smaller folder",
             folder);
    return neighbours;
}

void neighbours_free(struct neighbours *neighbours) {
    for (size_t i = 0; i < neighbours->count; i++) {
        neighbours_free(&neighbours->items[i].contents);
        free(neighbours->items[i].original);
    }
    free(neighbours->items);
    *neighbours = (struct neighbours){0};
}

static int compare_name_to_neighbour(const void *name, const void *neighbour) {
    return strcmp(name, ((const struct neighbour *)neighbour)->name);
}

struct neighbour *neighbour_named(struct neighbours neighbours, const char *name) {
    if (neighbours.count == 0)
        return NULL;
    return bsearch(name, neighbours.items, neighbours.count, sizeof *neighbours.items,
                   compare_name_to_neighbour);
}

/* ---- Showing them */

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
        bytes = sendfile(copy, original, NULL, MOST_COPIED_BYTES);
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
