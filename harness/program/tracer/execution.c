#include "program/tracer/execution.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { LONGEST_N = 19 };

/* The input's path is new on every run, and would make equal results differ. */
static void leave_out_path(char *text, size_t room, const char *input_path) {
    char *general = with_replaced(text, input_path, "{input}");
    snprintf(text, room, "%s", general);
    free(general);
}

static bool enter(const char *folder, struct tracer_report *report) {
    return !folder || chdir(folder) == 0 ||
           report_problem(report, permanent_text("cannot enter the folder %.300s: %s", folder,
                                                 strerror(errno)));
}

static void launch(const struct execution *execution, const char *input_path,
                   const bool *ignored_bytes, struct shared_result *shared) {
    const struct program *program = execution->program;
    struct tracer_report *report = &shared->result.report;
    if (!enter(program->folder, report))
        return;
    const char *n = permanent_text("%lu", execution->request.n);
    struct names command = {0};
    for (size_t i = 0; i < program->command.count; i++)
        APPEND(command, with_replaced(with_replaced(program->command.items[i], "{n}", n), "{input}",
                                      input_path));
    APPEND(command, NULL);
    int input = *input_path && !takes_input_as_file(program)
                    ? open(input_path, O_RDONLY | O_CLOEXEC)
                : program->has_no_n && !isatty(STDIN_FILENO) ? STDIN_FILENO
                                                             : -1;
    int watch = execution->watches_input ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    if (execution->watches_input && inotify_add_watch(watch, input_path, IN_OPEN | IN_ACCESS) < 0) {
        report_problem(report,
                       permanent_text("cannot watch the input with inotify: %s", strerror(errno)));
        return;
    }
    run_under_tracer(
        &(struct launch){.command = command.items,
                         .environment = execution->environment,
                         .input = input,
                         .output = -1,
                         .socket = -1,
                         .file = -1,
                         .limits = execution->request.limits,
                         /* Arguments live on the stack, so every n must take as much. */
                         .extra_start_bytes =
                             execution->request.stack_padding_bytes +
                             count_in_command(program, "{n}") * (LONGEST_N - strlen(n)),
                         .is_untraced = execution->request.is_untraced,
                         .scans_memory = execution->request.scans_memory,
                         .refusals = program->refusals,
                         .ignored_bytes = ignored_bytes,
                         .needs_no_names = execution->request.needs_no_names,
                         .backtrace = execution->request.backtrace ? &shared->backtrace : NULL},
        report);
    char *const lines[] = {report->printed.reason, report->printed.refusal,
                           report->printed.overflow};
    for (size_t i = 0; *input_path && i < COUNT_OF(lines); i++)
        leave_out_path(lines[i], LONGEST_LINE, input_path);
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    shared->result.has_read_input = read(watch, event, sizeof event) > 0;
}

void execute_in_tracer(const void *given_execution, void *given_shared) {
    const struct execution *execution = given_execution;
    const struct shape *input = execution->program->input;
    struct execution_result *result = &((struct shared_result *)given_shared)->result;
    if (!shape_makes_input(input)) {
        launch(execution, "", NULL, given_shared);
        return;
    }
    if (!enter(execution->program->input_folder, &result->report))
        return;
    /* In a folder of its own, since a program may write other files beside its input. */
    char *folder = execution->save_as ? NULL : folder_create_temporary();
    const char *path = execution->save_as ?: permanent_text("%s/input", folder ?: "");
    int file =
        folder || execution->save_as ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (file < 0)
        report_problem(&result->report, permanent_text("cannot create %.300s: %s",
                                                       execution->save_as ?: "the input in TMPDIR",
                                                       strerror(errno)));
    const struct run_request *request = &execution->request;
    bool ignored_bytes[UCHAR_MAX + 1];
    result->lacks_input =
        file < 0 || !input_write(input, request->n, request->limits, file, &result->report) ||
        (request->tries_damage &&
         !input_damage(input, request, execution->damage, file, ignored_bytes, &result->report));
    if (!result->lacks_input && !execution->save_as)
        launch(execution, path, request->tries_damage ? ignored_bytes : NULL, given_shared);
    if (folder)
        folder_remove(folder);
    else if (file >= 0 && result->lacks_input)
        unlink(path);
    free(folder);
}
