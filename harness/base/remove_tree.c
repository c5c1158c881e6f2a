/* Removes a tree without recursion, so that its depth costs neither stack nor descriptors. Each
 * pass over the top folder removes its subfolders, after moving the folders inside those up. */
#include "base/remove_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct removal {
    DIR *top;
    dev_t device;
    unsigned long moved_folders; /* gives each folder that is moved up a name of its own */
    bool made_progress;          /* in this pass */
};

/* Returns NULL at the end. It skips "." and "..". */
static const char *next_name(DIR *folder) {
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

static bool remove_file_or_empty_folder(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

/* Lets the owner read, write and enter a folder. Returns false, and changes nothing, if `name` is
 * not a folder or lies on another file system than the tree. */
static bool unlock_folder(const struct removal *removal, int parent, const char *name) {
    struct stat facts;
    if (fstatat(parent, name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (!S_ISDIR(facts.st_mode) || facts.st_dev != removal->device)
        return false;
    fchmodat(parent, name, S_IRWXU, 0);
    return true;
}

/* Returns NULL if it cannot. The caller closes the folder with closedir. */
static DIR *open_folder(const struct removal *removal, int parent, const char *name) {
    if (!unlock_folder(removal, parent, name))
        return NULL;
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static bool move_to_top(struct removal *removal, int parent, const char *name) {
    if (!unlock_folder(removal, parent, name))
        return false;
    char new_name[NAME_MAX];
    snprintf(new_name, sizeof new_name, ".being-removed-%lu", removal->moved_folders);
    removal->moved_folders++;
    return renameat(parent, name, dirfd(removal->top), new_name) == 0;
}

static void empty_subfolder(struct removal *removal, const char *subfolder_name) {
    DIR *subfolder = open_folder(removal, dirfd(removal->top), subfolder_name);
    if (!subfolder)
        return;
    int parent = dirfd(subfolder);
    for (const char *name = next_name(subfolder); name; name = next_name(subfolder))
        if (remove_file_or_empty_folder(parent, name) || move_to_top(removal, parent, name))
            removal->made_progress = true;
    closedir(subfolder);
}

static void pass_over_top(struct removal *removal) {
    removal->made_progress = false;
    rewinddir(removal->top);
    for (const char *name = next_name(removal->top); name; name = next_name(removal->top)) {
        if (remove_file_or_empty_folder(dirfd(removal->top), name))
            removal->made_progress = true;
        else
            empty_subfolder(removal, name);
    }
}

bool remove_tree(int parent, const char *name) {
    if (remove_file_or_empty_folder(parent, name))
        return true;
    /* Only folders on the parent's file system are entered. With AT_FDCWD, `name` may be a path to
     * anywhere, so its own file system is taken instead. */
    struct stat facts;
    const char *on_same_device = parent == AT_FDCWD ? name : ".";
    if (fstatat(parent, on_same_device, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return false;

    struct removal removal = {.device = facts.st_dev, .made_progress = true};
    removal.top = open_folder(&removal, parent, name);
    if (!removal.top)
        return false;
    while (removal.made_progress)
        pass_over_top(&removal);
    closedir(removal.top);
    return remove_file_or_empty_folder(parent, name);
}
