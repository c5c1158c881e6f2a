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

/* Makes the link or the copy in the folder that has this descriptor, where its name must be free.
 * Returns false, with errno set, if it cannot. */
bool show_neighbour(struct neighbour *neighbour, int folder);

/* Makes the folder hold the neighbours and nothing else. It makes again only those that are missing
 * or have been changed. Returns false, with errno set, if it cannot. */
bool show_only_neighbours(struct neighbours neighbours, int folder);

#endif
