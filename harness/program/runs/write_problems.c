#include "program/runs/write_problems.h"

#include "base/files.h"
#include "base/shell.h"
#include "program/runs/run_paths.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns a path as it would be typed in the program's folder. */
static const char *as_typed(const struct program *program, const char *path) {
    const char *folder = path_resolved(program->folder ? program->folder : ".");
    if (folder && path_is_within(path, folder))
        path = path_between(folder, path);
    return shell_words((struct names){.items = &path, .count = 1});
}

/* A name that is new, or that is removed again, can be allowed only with its whole folder. */
static const char *option_that_allows(const struct program *program,
                                      const struct denied_write *write) {
    char *copy = formatted("%s", write->path);
    const char *path = write->kind == WRITE_TO_FILE ? copy : dirname(copy);
    const char *option = permanent_text("--writes %s", as_typed(program, path));
    free(copy);
    return option;
}

const char *denied_write_text(const struct program *program, const struct denied_writes *denied) {
    struct names paths = {0};
    struct names options = {0};
    for (size_t i = 0; i < denied->shown_count; i++) {
        names_add(&paths, as_typed(program, denied->shown[i].path));
        names_add(&options, option_that_allows(program, &denied->shown[i]));
    }
    const char *text = permanent_text("it was not allowed to write %s. To allow that, give %s",
                                      names_joined(paths, " or "), names_joined(options, " "));
    names_free(&paths);
    names_free(&options);
    return text;
}

void judge_denied_writes(const struct program *program, const struct denied_writes *denied,
                         size_t usual_denials, struct observation *run) {
    if (denied->count == 0 || run->status == STATUS_OVERFLOW || run->problem)
        return;
    if (run->status == STATUS_OK && denied->count <= usual_denials)
        return;
    run->doubt = denied_write_text(program, denied);
    if (run->status != STATUS_OK) {
        run->status = STATUS_INCONCLUSIVE;
        run->cause = run->doubt;
    }
}

static bool create_as_program_tried_to(const struct denied_write *write) {
    if (write->kind == WRITE_NEW_FOLDER)
        return mkdir(write->path, ACCESSPERMS) == 0;
    return write->kind == WRITE_TO_FILE && mknod(write->path, S_IFREG | DEFFILEMODE, 0) == 0;
}

bool create_allowed_path(const struct program *program, const struct denied_writes *denied) {
    if (denied->count == 0)
        return false;
    struct run_paths paths = run_paths_of(program);
    bool has_created = false;
    for (size_t i = 0; i < denied->shown_count && !has_created; i++)
        if (names_contain(paths.writable, denied->shown[i].path))
            has_created = create_as_program_tried_to(&denied->shown[i]);
    run_paths_free(&paths);
    return has_created;
}

const char *problem_with_limit(const struct program *program, const struct denied_writes *denied) {
    if (denied->count == 0)
        return NULL;
    return permanent_text("%s cannot run %s as it usually would: %s", case_text(program->name),
                          program->input_like ? program->input_like : "a sample",
                          denied_write_text(program, denied));
}
