/* Replaces a file whole, by a rename where it can, so that a reader never finds half of it.
 *
 * The file keeps its mode, owner and group. A symbolic link stays a link, and the file that it
 * leads to is replaced or created. A read-only file is refused. Both functions return a problem, or
 * NULL. */
#ifndef RECBENCH_BASE_REPLACE_FILE_H
#define RECBENCH_BASE_REPLACE_FILE_H

#include <stdio.h>

/* Whether a file of a few MiB could be put at this path later. */
const char *file_check_room(const char *path);

/* The new content is what `print` prints. If it cannot be stored, the file is left as it was. */
const char *file_replace(const char *path, void (*print)(FILE *stream, const void *what),
                         const void *what);

#endif
