#include "program/runs/write_problems.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"
#include "program/runs/run_paths.h"
#include "program/runs/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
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

/* ---- Samples */

static bool has_completed(const struct program *program, const struct tracer_report *report) {
    return report->ending == ENDING_EXITED && report->exit_code == program->exit_code;
}

/* Makes a traced run of the same input, under the limit or not as `program` says. The caller frees
 * the result. */
static struct execution_result *run_traced(const struct execution *sample,
                                           const struct program *program) {
    struct execution execution = {
        .program = program,
        .environment = sample->environment,
        .request = {.n = sample->request.n, .limits = sample->request.limits},
        .decides_a_verdict = true};
    struct execution_result *result = resize(NULL, 1, sizeof *result);
    do {
        execute_in_turn(&execution, result);
    } while (create_allowed_path(program, &result->report.denied));
    return result;
}

/* If the program says that it was denied, it need not be let loose to see the difference. */
static bool fails_for_want_of_permission(const struct program *program,
                                         const struct tracer_report *report) {
    return !has_completed(program, report) && strcasestr(report->printed.errors, strerror(EACCES));
}

static bool needs_its_writes(const struct execution *sample, const struct tracer_report *limited) {
    if (fails_for_want_of_permission(sample->program, limited))
        return true;
    struct program unlimited_program = *sample->program;
    unlimited_program.limits_writes = false;
    struct execution_result *unlimited = run_traced(sample, &unlimited_program);
    bool ends_alike = ended_alike(brief_ending_of(limited), brief_ending_of(&unlimited->report));
    free(unlimited);
    return !ends_alike;
}

static const char *problem_in_traced_run(const struct execution *sample,
                                         const struct tracer_report *limited) {
    const struct program *program = sample->program;
    if (limited->denied.count == 0 || !needs_its_writes(sample, limited))
        return NULL;
    return permanent_text("%s cannot run %s as it usually would: %s", case_text(program->name),
                          program->input_like ? program->input_like : "a sample",
                          denied_write_text(program, &limited->denied));
}

const char *problem_with_limit(const struct execution *sample,
                               const struct execution_result *result) {
    if (!sample->request.is_untraced)
        return problem_in_traced_run(sample, &result->report);
    if (has_completed(sample->program, &result->report))
        return NULL;
    /* Only the tracer sees a denied write. */
    struct execution_result *traced = run_traced(sample, sample->program);
    const char *problem = problem_in_traced_run(sample, &traced->report);
    free(traced);
    return problem;
}
