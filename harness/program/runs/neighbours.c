#include "program/runs/neighbours.h"

#include "base/files.h"
#include "base/text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A sample may lie in a home folder, or at the top of a large project. The copies are checked
 * before every run, so those in subfolders are limited in number too. */
enum { MOST_COPIED_BYTES = 64 << 20, MOST_COPIES_IN_SUBFOLDERS = 1000 };

struct listing {
    struct names writable;
    off_t copied_bytes;
    size_t copies_in_subfolders;
    bool is_incomplete;
};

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
