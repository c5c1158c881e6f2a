/* Writes a file's new content to a draft beside it, and then renames the draft over the file. */
#include "base/replace_file.h"

#include "base/files.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* file_check_room asks the disk for this much, since the real size is not yet known. */
enum { ROOM_NEEDED_BYTES = 2 << 20 };

static const char *cannot_write(const char *path, int error) {
    return permanent_text("cannot write %s: %s", path, strerror(error));
}

/* A rename asks only whether the folder is writable, so the file's own permissions are checked
 * here. root may write to any file, but one that has no write bit was still meant to stay as it is.
 */
static const char *check_writable(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return errno == ENOENT ? NULL : cannot_write(path, errno);
    if (!(facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return permanent_text("cannot write %s: it is read-only", path);
    return access(path, W_OK) == 0 ? NULL : cannot_write(path, errno);
}

/* The new content is first written to a draft, in the same folder so that it can be renamed. */
static const char *draft_of(const char *target) {
    return permanent_text("%s.%d.draft", target, (int)getpid());
}

/* Returns the draft's descriptor, or -1. */
static int create_draft(const char *draft) {
    return open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
}

const char *file_check_room(const char *path) {
    const char *problem = check_writable(path);
    if (problem)
        return problem;
    const char *draft = draft_of(path_behind_links(path));
    int descriptor = create_draft(draft);
    if (descriptor < 0)
        return cannot_write(path, errno);
    /* Without a name, the draft gives its room back as soon as it is closed. */
    unlink(draft);
    int error = posix_fallocate(descriptor, 0, ROOM_NEEDED_BYTES);
    close(descriptor);
    return error ? cannot_write(path, error) : NULL;
}

/* Each function below that returns an int returns 0, or the number of an error. */

/* Makes the open file hold exactly this content, on the disk. */
static int write_whole(int descriptor, struct bytes content) {
    size_t written = 0;
    while (written < content.length) {
        ssize_t count = write(descriptor, content.data + written, content.length - written);
        if (count < 0)
            return errno;
        written += (size_t)count;
    }
    if (ftruncate(descriptor, (off_t)content.length) != 0 || fsync(descriptor) != 0)
        return errno;
    return 0;
}

/* The room is reserved first, so that a full disk cannot leave the file half written. */
static int overwrite_in_place(const char *target, struct bytes content) {
    int descriptor = open(target, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = posix_fallocate(descriptor, 0, (off_t)content.length);
    if (!error)
        error = write_whole(descriptor, content);
    close(descriptor);
    return error;
}

/* Returns false if the system does not let this user hand the draft to the target's owner. */
static bool copy_owner_and_mode(const char *target, int draft) {
    struct stat facts;
    bool is_new_file = stat(target, &facts) != 0;
    if (is_new_file)
        return true;
    return fchown(draft, facts.st_uid, facts.st_gid) == 0 &&
           fchmod(draft, facts.st_mode & ALLPERMS) == 0;
}

static int replace_target(const char *target, struct bytes content) {
    const char *draft = draft_of(target);
    int descriptor = create_draft(draft);
    if (descriptor < 0)
        return errno;

    /* A file that belongs to another user keeps its owner only if it is written in place. */
    if (!copy_owner_and_mode(target, descriptor)) {
        close(descriptor);
        unlink(draft);
        return overwrite_in_place(target, content);
    }

    int error = write_whole(descriptor, content);
    close(descriptor);
    if (!error && rename(draft, target) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

const char *file_replace(const char *path, void (*print)(FILE *stream, const void *what),
                         const void *what) {
    const char *problem = check_writable(path);
    if (problem)
        return problem;

    struct bytes content = {0};
    FILE *stream = open_memstream(&content.data, &content.length);
    if (!stream)
        return cannot_write(path, errno);
    print(stream, what);
    bool is_whole = !ferror(stream);
    if (fclose(stream) != 0)
        is_whole = false;

    int error = is_whole ? replace_target(path_behind_links(path), content) : ENOMEM;
    free(content.data);
    return error ? cannot_write(path, error) : NULL;
}
