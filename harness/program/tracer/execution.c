#include "program/tracer/execution.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/demangle.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_N = 19 };

/* What comes back from the tracer's process.  */
struct shared {
    struct run_result result;
    struct backtrace backtrace;
};

/* The input's path is new on every run, and would make equal results differ. */
static void leave_out_path(char *text, size_t room, const char *input_path) {
    char *general = with_replaced(text, input_path, "{input}");
    snprintf(text, room, "%s", general);
    free(general);
}

static bool enter(const char *folder, struct trace_report *report) {
    return !folder || chdir(folder) == 0 ||
           report_problem(report,
                          text_of("cannot enter the folder %.300s: %s", folder, strerror(errno)));
}

static void launch(const struct run_request *request, const char *input_path, const bool *left_out,
                   struct shared *shared) {
    const struct program *program = request->program;
    struct trace_report *report = &shared->result.report;
    if (!enter(program->folder, report))
        return;
    struct text n = text_of("%lu", request->probe.n);
    struct names command = {0};
    for (size_t i = 0; i < program->command.count; i++)
        APPEND(command, with_replaced(with_replaced(program->command.items[i], "{n}", n.chars),
                                      "{input}", input_path));
    APPEND(command, NULL);
    int input = *input_path && !takes_input_as_file(program)
                    ? open(input_path, O_RDONLY | O_CLOEXEC)
                : program->has_no_n && !isatty(STDIN_FILENO) ? STDIN_FILENO
                                                             : -1;
    int watch = request->watches_input ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    if (request->watches_input && inotify_add_watch(watch, input_path, IN_OPEN | IN_ACCESS) < 0) {
        report_problem(report, text_of("cannot watch the input with inotify: %s", strerror(errno)));
        return;
    }
    trace_program(
        &(struct launch){.command = command.items,
                         .environment = request->environment,
                         .input = input,
                         .output = -1,
                         .socket = -1,
                         .file = -1,
                         .limits = request->probe.limits,
                         /* Arguments live on the stack, so every n must take as much. */
                         .extra_start_bytes =
                             request->probe.wasted_bytes +
                             count_in_command(program, "{n}") * (LONGEST_N - strlen(n.chars)),
                         .is_plain = request->probe.is_plain,
                         .scans_memory = request->probe.scans_memory,
                         .refusals = program->refusals,
                         .left_out = left_out,
                         .needs_no_names = request->probe.needs_no_names,
                         .backtrace = request->probe.backtrace ? &shared->backtrace : NULL},
        report);
    char *const lines[] = {report->said.reason, report->said.refusal, report->said.overflow};
    for (size_t i = 0; *input_path && i < COUNT_OF(lines); i++)
        leave_out_path(lines[i], LONGEST_LINE, input_path);
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    shared->result.has_read_input = read(watch, event, sizeof event) > 0;
}

static void run_in_tracer(const void *given_request, void *given_shared) {
    const struct run_request *request = given_request;
    const struct shape *input = &request->program->input;
    struct run_result *result = &((struct shared *)given_shared)->result;
    if (!has_input(input)) {
        launch(request, "", NULL, given_shared);
        return;
    }
    if (!enter(request->program->input_folder, &result->report))
        return;
    /* In a folder of its own, since a program may write other files beside its input. */
    char *folder = request->save_as ? NULL : folder_create_temporary();
    const char *path = request->save_as ?: lasting_text("%s/input", folder ?: "");
    int file =
        folder || request->save_as ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (file < 0)
        report_problem(&result->report,
                       text_of("cannot create %.300s: %s",
                               request->save_as ?: "the input in TMPDIR", strerror(errno)));
    const struct probe *probe = &request->probe;
    bool left_out[UCHAR_MAX + 1];
    result->lacks_input =
        file < 0 || !input_write(input, probe->n, probe->limits, file, &result->report) ||
        (probe->tries_damage &&
         !input_damage(input, probe, request->damage, file, left_out, &result->report));
    if (!result->lacks_input && !request->save_as)
        launch(request, path, probe->tries_damage ? left_out : NULL, given_shared);
    if (folder)
        folder_remove(folder);
    else if (file >= 0 && result->lacks_input)
        unlink(path);
    free(folder);
}

struct run_result run_once(const struct run_request *request) {
    struct shared *shared;
    const char *problem =
        process_delegate(run_in_tracer, request, (void **)&shared, sizeof *shared);
    struct run_result result = {0};
    if (problem || shared->result.report.ending == TRACE_CANCELLED)
        report_problem(&result.report, text_of("%s", problem ?: "the tracer was told to stop"));
    else
        result = shared->result;
    size_t bytes =
        problem || !shared->backtrace.frame_count ? 0 : backtrace_bytes(&shared->backtrace);
    if (bytes)
        result.backtrace = request->probe.needs_no_names
                               ? memcpy(resize(NULL, bytes, 1), &shared->backtrace, bytes)
                               : lasting_demangled(&shared->backtrace);
    munmap(shared, sizeof *shared);
    return result;
}
