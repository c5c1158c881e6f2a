/* Reads whole files, manages folders, and works out paths. replace_file.c writes files. */
#include "base/files.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Files */

/* A pipe or a file in /proc has a size of 0, so the buffer starts this much above the size. */
enum { SPARE_READ_BYTES = 4096 };

static struct bytes failed_read(char *data, int error) {
    free(data);
    errno = error;
    return (struct bytes){0};
}

struct bytes descriptor_read(int descriptor, size_t most_bytes) {
    /* The size is only a hint. If fstat fails it stays 0, and read then reports the error. */
    struct stat facts = {0};
    fstat(descriptor, &facts);
    size_t expected_bytes = (size_t)facts.st_size;
    if (expected_bytes > most_bytes)
        return failed_read(NULL, EFBIG);

    struct bytes content = {0};
    size_t capacity = expected_bytes + SPARE_READ_BYTES;
    while (content.length <= most_bytes) {
        if (content.length == capacity)
            capacity *= 2;
        /* The extra byte is for the NUL at the end. */
        content.data = resize(content.data, capacity + 1, sizeof(char));
        ssize_t count = read(descriptor, content.data + content.length, capacity - content.length);
        if (count < 0)
            return failed_read(content.data, errno);
        if (count == 0) {
            content.data[content.length] = '\0';
            return content;
        }
        content.length += (size_t)count;
    }
    return failed_read(content.data, EFBIG);
}

struct bytes file_read(const char *path, size_t most_bytes) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (struct bytes){0};
    struct bytes content = descriptor_read(descriptor, most_bytes);
    int error = errno;
    close(descriptor);
    errno = error;
    return content;
}

/* ---- Folders */

/* The problem reads "cannot ACTION PATH", followed by the text for errno. */
static const char *problem_from_errno(const char *action, const char *path) {
    return permanent_text("cannot %s %s: %s", action, path, strerror(errno));
}

const char *folder_create(const char *folder) {
    /* Each slash ends the path of one folder to create. A slash at the start is only the root. */
    char *path = formatted("%s/", folder);
    const char *problem = NULL;
    for (size_t i = 1; path[i] != '\0' && !problem; i++) {
        if (path[i] != '/')
            continue;
        path[i] = '\0';
        if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
            problem = problem_from_errno("create the folder", path);
        path[i] = '/';
    }
    free(path);
    return problem;
}

static int open_folder(const char *folder) {
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

const char *folder_claim(const char *folder) {
    /* The descriptor is never closed, so the lock lasts as long as this process. */
    int descriptor = open_folder(folder);
    if (descriptor < 0)
        return problem_from_errno("open the folder", folder);
    /* Other errors are ignored, so that a file system without locks can still be used. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return permanent_text(
            "another recbench is writing to %s: wait for it, or choose another folder", folder);
    return NULL;
}

static int locked_folder = -1;

const char *folder_lock(const char *folder) {
    locked_folder = open_folder(folder);
    if (locked_folder < 0)
        return problem_from_errno("open the folder", folder);
    if (flock(locked_folder, LOCK_EX) != 0)
        return problem_from_errno("lock the folder", folder);
    return NULL;
}

void folder_unlock(void) {
    close(locked_folder);
}

char *folder_create_temporary(void) {
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent == '\0')
        parent = "/tmp";
    uint64_t random_number = 0;
    getentropy(&random_number, sizeof random_number);
    /* Twenty digits hold any such number, so all these paths have the same length. */
    char *path = formatted("%s/recbench-%020" PRIu64, parent, random_number);
    if (mkdir(path, S_IRWXU) == 0)
        return path;
    free(path);
    return NULL;
}

/* ---- Paths */

const char *path_resolved(const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real))
        return NULL;
    return permanent_text("%s", real);
}

/* A relative target starts from the link's own folder. */
static const char *path_of_target(const char *link, const char *target) {
    const char *last_slash = strrchr(link, '/');
    if (target[0] == '/' || !last_slash)
        return permanent_text("%s", target);
    int folder_length = (int)(last_slash - link);
    return permanent_text("%.*s/%s", folder_length, link, target);
}

const char *path_behind_links(const char *path) {
    /* This is the kernel's own limit. A path that is still a link after that cannot be opened. */
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        path = path_of_target(path, target);
    }
    return path;
}

static const char *with_final_slash(const char *absolute_path) {
    bool is_root = strcmp(absolute_path, "/") == 0;
    return is_root ? "/" : permanent_text("%s/", absolute_path);
}

/* Returns the length of the folders that both paths start with, including the last slash. */
static size_t shared_folders_length(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] != '\0' && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

const char *path_between(const char *from, const char *to) {
    /* With a slash after every name, the last name needs no special treatment. */
    from = with_final_slash(from);
    to = with_final_slash(to);
    size_t shared = shared_folders_length(from, to);

    /* The path goes up once for each folder that only `from` has, and then down to `to`. */
    const char *path = to + shared;
    for (size_t i = shared; from[i] != '\0'; i++)
        if (from[i] == '/')
            path = permanent_text("../%s", path);

    if (*path == '\0')
        return ".";
    int length_without_slash = (int)strlen(path) - 1;
    return permanent_text("%.*s", length_without_slash, path);
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return false;
    return path[length] == '\0' || path[length] == '/' || strcmp(folder, "/") == 0;
}

const char *own_folder(void) {
    char program[PATH_MAX];
    /* If the link leads nowhere, its own folder stands in. Callers then find no cases there. */
    if (!realpath("/proc/self/exe", program))
        return "/proc/self";
    return permanent_text("%s", dirname(program));
}
