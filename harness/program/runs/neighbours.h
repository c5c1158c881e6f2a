/* A sample's neighbours are the files and folders that lie beside it. A program may read them
 * beside its input, as when a configuration file includes another, so the private folder shows
 * them.
 *
 * Writing to them there must not change the originals. An original that the limit on writes
 * protects is shown as a symbolic link. Any other is copied. */
#ifndef RECBENCH_PROGRAM_RUNS_NEIGHBOURS_H
#define RECBENCH_PROGRAM_RUNS_NEIGHBOURS_H

#include "base/names.h"

#include <sys/stat.h>

enum neighbour_kind { NEIGHBOUR_LINK, NEIGHBOUR_COPIED_FILE, NEIGHBOUR_COPIED_FOLDER };

struct neighbours {
    struct neighbour *items; /* in the order of their names */
    size_t count;
    bool has_copies;
};

struct neighbour {
    char *original;   /* its absolute path */
    const char *name; /* the end of `original` */
    enum neighbour_kind kind;
    struct neighbours contents; /* of a copied folder */

    bool is_shown;     /* the private folder had it when that was last looked at */
    struct stat shown; /* the facts of the link or the copy when it was made */
};

/* Lists what a folder holds. The paths are absolute, with no links, and `writable` has those that a
 * program may write to. The caller frees the list with neighbours_free. */
struct neighbours neighbours_in(const char *folder, struct names writable);
void neighbours_free(struct neighbours *neighbours);

/* Returns NULL if there is none of that name. */
struct neighbour *neighbour_named(struct neighbours neighbours, const char *name);

/* Every folder lists these two entries, which are not among its contents. */
static inline bool is_dot_or_dot_dot(const char *name) {
    return same_text(name, ".") || same_text(name, "..");
}

#endif
