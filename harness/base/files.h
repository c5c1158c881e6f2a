/* Reading whole files; folders; and paths. */
#ifndef RECBENCH_BASE_FILES_H
#define RECBENCH_BASE_FILES_H

#include "base/bytes.h"

#include <stdbool.h>
#include <stddef.h>

/* `data` is followed by a NUL, and the caller frees it. It is NULL, and errno is set, if the file
 * cannot be read. EFBIG means that it passes the limit. */
struct bytes file_read(const char *path, size_t most_bytes);
struct bytes descriptor_read(int descriptor, size_t most_bytes);

/* These three return a problem, or NULL. */

/* Creates the folder and its parents. */
const char *folder_create(const char *folder);

/* Keeps other recbenches out of a folder until this one ends. */
const char *folder_claim(const char *folder);

/* Waits until no other recbench has the folder locked, and keeps it until folder_unlock. */
const char *folder_lock(const char *folder);
void folder_unlock(void);

/* Absolute, with no link in it; or NULL if there is no such file. */
const char *path_resolved(const char *path);

/* Where the file is, or would be made: it follows symbolic links even if their target is absent. */
const char *path_behind_links(const char *path);

/* The relative path from a folder to a file or folder. Both must be absolute. */
const char *path_between(const char *from, const char *to);

/* The folder that holds this program, which also holds its cases and its kit. */
const char *own_folder(void);

/* Makes a private folder under TMPDIR. Only digits differ between two such paths, so that a program
 * which prints one says the same words each time. The caller frees its path, which is NULL on
 * failure. */
char *folder_create_temporary(void);

/* With all that it holds. Links are removed, and never followed. */
void folder_remove(const char *path);

#endif
