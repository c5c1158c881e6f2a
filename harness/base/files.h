/* Reads whole files, manages folders, and works out paths. Every text that is returned as `const`
 * is permanent, so the caller never frees it. */
#ifndef RECBENCH_BASE_FILES_H
#define RECBENCH_BASE_FILES_H

#include "base/bytes.h"

#include <stdbool.h>
#include <stddef.h>

/* ---- Files */

/* Both read to the end of the file. The caller frees `data`, which is followed by a NUL. If the
 * file cannot be read, `data` is NULL and errno is set. EFBIG means that the file is over the
 * limit. */
struct bytes file_read(const char *path, size_t most_bytes);
struct bytes descriptor_read(int descriptor, size_t most_bytes);

/* ---- Folders. The first three functions return a problem, or NULL. */

/* Creates the folder and any parents that are missing. */
const char *folder_create(const char *folder);

/* Keeps other recbench processes out of a folder until this one ends. It does not wait: a folder
 * that another has claimed is a problem. */
const char *folder_claim(const char *folder);

/* Waits until no other recbench has the folder locked, and then holds the lock until folder_unlock.
 * Only one folder can be locked at a time. */
const char *folder_lock(const char *folder);
void folder_unlock(void);

/* Makes a private folder under TMPDIR, and returns its path, or NULL on failure. The caller frees
 * the path. Two such paths differ only in digits, so that a program which prints its input's path
 * prints the same words on every run. */
char *folder_create_temporary(void);

/* ---- Paths */

/* Returns the absolute path with no symbolic link in it, or NULL if there is no such file. */
const char *path_resolved(const char *path);

/* Returns where the file is, or would be made. It follows a link even if the target is absent. */
const char *path_behind_links(const char *path);

/* Returns the relative path from a folder to a file or folder. Both must be absolute. */
const char *path_between(const char *from, const char *to);

/* Whether a path is that of the folder or of something in it. Both are absolute, with no links. */
bool path_is_within(const char *path, const char *folder);

/* Returns the folder that holds this program, which also holds its cases and its kit. */
const char *own_folder(void);

#endif
