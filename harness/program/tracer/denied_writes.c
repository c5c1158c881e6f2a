#include "program/tracer/denied_writes.h"

#include "base/files.h"
#include "base/memory.h"
#include "program/tracer/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

const struct writing_call writing_calls[] = {
    {SYS_openat, WRITE_TO_FILE, .paths = {{.folder = FIRST, .path = SECOND}}, .open_flags = THIRD},
    {SYS_openat2, WRITE_TO_FILE, .paths = {{.folder = FIRST, .path = SECOND}}},
    {SYS_truncate, WRITE_TO_FILE, .paths = {{.path = FIRST}}},
    {SYS_mkdirat, WRITE_NEW_FOLDER, .paths = {{.folder = FIRST, .path = SECOND}}},
    {SYS_mknodat, WRITE_FOLDER_ENTRY, .paths = {{.folder = FIRST, .path = SECOND}}},
    {SYS_unlinkat, WRITE_FOLDER_ENTRY, .paths = {{.folder = FIRST, .path = SECOND}}},
    {SYS_symlinkat, WRITE_FOLDER_ENTRY, .paths = {{.folder = SECOND, .path = THIRD}}},
    {SYS_linkat, WRITE_FOLDER_ENTRY,
     .paths = {{.folder = THIRD, .path = FOURTH}, {.folder = FIRST, .path = SECOND}}},
    {SYS_renameat, WRITE_FOLDER_ENTRY,
     .paths = {{.folder = THIRD, .path = FOURTH}, {.folder = FIRST, .path = SECOND}}},
    {SYS_renameat2, WRITE_FOLDER_ENTRY,
     .paths = {{.folder = THIRD, .path = FOURTH}, {.folder = FIRST, .path = SECOND}}},
    {SYS_bind, WRITE_FOLDER_ENTRY,
     .paths = {{.path = SECOND, .offset = offsetof(struct sockaddr_un, sun_path)}}},
/* Only the older architectures, such as x86-64, also have the calls that take no folder. */
#ifdef SYS_open
    {SYS_open, WRITE_TO_FILE, .paths = {{.path = FIRST}}, .open_flags = SECOND},
    {SYS_creat, WRITE_TO_FILE, .paths = {{.path = FIRST}}},
    {SYS_mkdir, WRITE_NEW_FOLDER, .paths = {{.path = FIRST}}},
    {SYS_mknod, WRITE_FOLDER_ENTRY, .paths = {{.path = FIRST}}},
    {SYS_unlink, WRITE_FOLDER_ENTRY, .paths = {{.path = FIRST}}},
    {SYS_rmdir, WRITE_FOLDER_ENTRY, .paths = {{.path = FIRST}}},
    {SYS_symlink, WRITE_FOLDER_ENTRY, .paths = {{.path = SECOND}}},
    {SYS_link, WRITE_FOLDER_ENTRY, .paths = {{.path = SECOND}, {.path = FIRST}}},
    {SYS_rename, WRITE_FOLDER_ENTRY, .paths = {{.path = SECOND}, {.path = FIRST}}},
#endif
};
const size_t writing_call_count = COUNT_OF(writing_calls);

/* Runtimes try to write these on every run, and do just as well if they cannot. */
static const char *const OPTIONAL_WRITES[] = {
    "*/__pycache__*",          /* Python's compiled modules */
    "/tmp/hsperfdata_*",       /* the JVM's counters */
    "/proc/*/coredump_filter", /* the JVM's choice of what a core dump holds */
    "/tmp/clr-debug-pipe-*",   /* .NET's channels for a debugger */
    "/tmp/dotnet-diagnostic-*",
    "/proc/*/comm", /* the name that one thread gives to another */
    "*.gcda",       /* the counters of a build for coverage, by gcc and by clang */
    "*.profraw",
};

struct write_attempt write_attempt_of(uint64_t number, const uint64_t *arguments) {
    struct write_attempt attempt = {0};
    for (size_t i = 0; i < writing_call_count; i++)
        if (writing_calls[i].number == number)
            attempt.call = &writing_calls[i];
    memcpy(attempt.arguments, arguments, sizeof attempt.arguments);
    return attempt;
}

static uint64_t value_of(const struct write_attempt *attempt, enum argument argument) {
    return attempt->arguments[argument - FIRST];
}

static enum write_kind kind_of(const struct write_attempt *attempt) {
    enum argument place = attempt->call->open_flags;
    uint64_t flags = place == NO_ARGUMENT ? 0 : value_of(attempt, place);
    /* With O_TMPFILE the path names a folder, and it is that folder which must be allowed. */
    if ((flags & O_TMPFILE) == O_TMPFILE)
        return WRITE_TO_FILE;
    /* With O_EXCL the name must be new, so it would not help to create the file and allow it. Only
     * its whole folder can be allowed. */
    if (flags & O_EXCL)
        return WRITE_FOLDER_ENTRY;
    return attempt->call->kind;
}

/* Returns a path by which the tracer can reach what the thread named. The caller frees it. */
static char *path_named_by(pid_t thread, const struct write_attempt *attempt,
                           struct path_arguments arguments) {
    char name[PATH_MAX] = "";
    read_memory(thread, value_of(attempt, arguments.path) + arguments.offset, name,
                sizeof name - 1);
    if (name[0] == '/')
        return formatted("%s", name);
    int folder = AT_FDCWD;
    if (arguments.folder != NO_ARGUMENT)
        folder = (int)value_of(attempt, arguments.folder);
    if (folder == AT_FDCWD)
        return formatted("/proc/%d/cwd/%s", (int)thread, name);
    return formatted("/proc/%d/fd/%d/%s", (int)thread, folder, name);
}

/* Whether a file or folder could be changed if there were no limit, and cannot be under it. */
static bool is_protected_only_by_limit(const struct launch *launch, const char *real_path) {
    if (path_is_within(real_path, launch->writable_folder))
        return false;
    for (size_t i = 0; i < launch->allowed_writes.count; i++)
        if (path_is_within(real_path, launch->allowed_writes.items[i]))
            return false;
    return access(real_path, W_OK) == 0;
}

/* Returns the real path that the limit kept the thread from changing, or NULL if the call failed
 * for another reason. The caller frees it. This cuts `path` short. */
static char *path_denied_by_limit(const struct launch *launch, char *path, enum write_kind kind) {
    char real_path[PATH_MAX];
    if (kind == WRITE_TO_FILE && realpath(path, real_path))
        return is_protected_only_by_limit(launch, real_path) ? formatted("%s", real_path) : NULL;

    /* The call would have changed the folder, and not the contents of a file. The name is taken
     * first, because dirname ends `path` just before it. */
    const char *name = basename(path);
    char real_folder[PATH_MAX];
    if (!realpath(dirname(path), real_folder) || !is_protected_only_by_limit(launch, real_folder))
        return NULL;
    return formatted("%s/%s", same_text(real_folder, "/") ? "" : real_folder, name);
}

static bool is_optional(const char *path) {
    for (size_t i = 0; i < COUNT_OF(OPTIONAL_WRITES); i++)
        if (fnmatch(OPTIONAL_WRITES[i], path, 0) == 0)
            return true;
    return false;
}

static void add_denied_write(struct denied_writes *denied, enum write_kind kind, const char *path) {
    denied->count++;
    for (size_t i = 0; i < denied->shown_count; i++)
        if (denied->shown[i].kind == kind && same_text(denied->shown[i].path, path))
            return;
    /* Once the list is full, each new path replaces its last entry. The latest denial is the
     * likeliest to have made the program fail. */
    if (denied->shown_count < MOST_DENIED_PATHS)
        denied->shown_count++;
    struct denied_write *last = &denied->shown[denied->shown_count - 1];
    last->kind = kind;
    snprintf(last->path, sizeof last->path, "%s", path);
}

void note_result_of_write(const struct launch *launch, pid_t thread,
                          const struct write_attempt *attempt, int64_t result,
                          struct denied_writes *denied) {
    /* Landlock refuses some moves and links as if they crossed from one file system to another. */
    if (result != -EACCES && result != -EXDEV)
        return;
    enum write_kind kind = kind_of(attempt);
    char *denied_path = NULL;
    for (size_t i = 0; i < COUNT_OF(attempt->call->paths) && !denied_path; i++) {
        struct path_arguments arguments = attempt->call->paths[i];
        if (arguments.path == NO_ARGUMENT)
            break;
        char *path = path_named_by(thread, attempt, arguments);
        denied_path = path_denied_by_limit(launch, path, kind);
        free(path);
    }
    if (denied_path && !is_optional(denied_path))
        add_denied_write(denied, kind, denied_path);
    free(denied_path);
}
