#include "program/tracer/write_limit.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The running kernel may know rights that the headers of this build do not. */
enum {
    RIGHT_TO_MOVE_BETWEEN_FOLDERS = 1 << 13, /* LANDLOCK_ACCESS_FS_REFER */
    FIRST_VERSION_WITH_MOVES = 2,
    RIGHT_TO_TRUNCATE = 1 << 14, /* LANDLOCK_ACCESS_FS_TRUNCATE */
    FIRST_VERSION_WITH_TRUNCATION = 3,
};

static const uint64_t RIGHTS_OVER_CONTENTS = LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TO_TRUNCATE;

struct ruleset {
    int descriptor;
    uint64_t rights; /* those that are denied unless a rule allows them */
};

/* Returns every right to change files that this version of Landlock knows. */
static uint64_t rights_to_write(long version) {
    uint64_t rights = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                      LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                      LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                      LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                      LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM;
    if (version >= FIRST_VERSION_WITH_MOVES)
        rights |= RIGHT_TO_MOVE_BETWEEN_FOLDERS;
    if (version >= FIRST_VERSION_WITH_TRUNCATION)
        rights |= RIGHT_TO_TRUNCATE;
    return rights;
}

/* If the rule cannot be added, the path stays protected, and a write to it is reported as denied.
 */
static void allow(struct ruleset ruleset, const char *path, uint64_t rights) {
    int target = open(path, O_PATH | O_CLOEXEC);
    if (target < 0)
        return;
    struct stat facts = {0};
    fstat(target, &facts);
    if (!S_ISDIR(facts.st_mode))
        rights &= RIGHTS_OVER_CONTENTS;
    struct landlock_path_beneath_attr rule = {.allowed_access = rights & ruleset.rights,
                                              .parent_fd = target};
    syscall(SYS_landlock_add_rule, ruleset.descriptor, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(target);
}

bool limit_writes(const struct launch *launch) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 0)
        return false;
    struct ruleset ruleset = {.rights = rights_to_write(version)};
    struct landlock_ruleset_attr attributes = {.handled_access_fs = ruleset.rights};
    /* The kernel closes this descriptor at exec. */
    ruleset.descriptor =
        (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    if (ruleset.descriptor < 0)
        return false;

    allow(ruleset, launch->writable_folder, ruleset.rights);
    /* Root could otherwise delete /dev/null, or create /dev/nul from a piece of that name. */
    allow(ruleset, "/dev", RIGHTS_OVER_CONTENTS);
    for (size_t i = 0; i < launch->allowed_writes.count; i++)
        allow(ruleset, launch->allowed_writes.items[i], ruleset.rights);

    /* A process without privileges may limit itself only after it has given up gaining any. */
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return false;
    return syscall(SYS_landlock_restrict_self, ruleset.descriptor, 0) == 0;
}
