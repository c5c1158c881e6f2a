#include "base/files.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct bytes descriptor_read(int descriptor, size_t most_bytes) {
    struct stat facts = {0};
    fstat(descriptor, &facts);
    struct bytes read_so_far = {0};
    size_t room = (size_t)facts.st_size + 4096;
    for (errno = EFBIG; (size_t)facts.st_size <= most_bytes && read_so_far.length <= most_bytes;) {
        room *= read_so_far.length == room ? 2 : 1;
        read_so_far.data = resize(read_so_far.data, room + 1, 1);
        ssize_t count =
            read(descriptor, read_so_far.data + read_so_far.length, room - read_so_far.length);
        if (count < 0)
            break;
        read_so_far.length += (size_t)count;
        read_so_far.data[read_so_far.length] = '\0';
        if (count == 0)
            return read_so_far;
        errno = EFBIG;
    }
    free(read_so_far.data);
    return (struct bytes){0};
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

static const char *problem_with(const char *action, const char *path, int error) {
    return error ? permanent_text("cannot %s %s: %s", action, path, strerror(error)) : NULL;
}

const char *folder_create(const char *folder) {
    char *path = formatted("%s/", folder);
    const char *problem = NULL;
    for (char *slash = path; !problem && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            problem = problem_with("create the folder", path, errno);
        *slash = '/';
    }
    free(path);
    return problem;
}

const char *folder_claim(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return problem_with("open the folder", folder, errno);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return permanent_text(
            "another recbench is writing to %s: wait for it, or choose another folder", folder);
    return NULL;
}

static int locked_folder = -1;

const char *folder_lock(const char *folder) {
    locked_folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return problem_with("lock the folder", folder, flock(locked_folder, LOCK_EX) == 0 ? 0 : errno);
}

void folder_unlock(void) {
    close(locked_folder);
}

const char *path_resolved(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? permanent_text("%s", real) : NULL;
}

const char *path_behind_links(const char *path) {
    /* The kernel's own limit. What is left after that many is still a link, and cannot be opened.
     */
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        /* A relative target starts from the link's own folder. */
        const char *last_slash = strrchr(path, '/');
        int folder_length = last_slash && target[0] != '/' ? (int)(last_slash + 1 - path) : 0;
        path = permanent_text("%.*s%s", folder_length, path, target);
    }
    return path;
}

const char *path_between(const char *from, const char *to) {
    from = permanent_text("%s/", from[1] ? from : "");
    to = permanent_text("%s/", to[1] ? to : "");
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    const char *path = to + shared;
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
        path = permanent_text("../%s", path);
    return *path ? permanent_text("%.*s", (int)strlen(path) - 1, path) : ".";
}

const char *own_folder(void) {
    char program[PATH_MAX];
    return realpath("/proc/self/exe", program) ? permanent_text("%s", dirname(program))
                                               : "/proc/self";
}

char *folder_create_temporary(void) {
    const char *parent = getenv("TMPDIR");
    uint64_t name = 0;
    getentropy(&name, sizeof name);
    char *path = formatted("%s/recbench-%020" PRIu64, parent && *parent ? parent : "/tmp", name);
    if (mkdir(path, 0700) == 0)
        return path;
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
