#include "program/tracer/execution.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"
#include "program/tracer/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/* LARGEST_N has this many digits. */
enum { MOST_DIGITS_IN_N = 19 };

/* A folder of NULL means the present one. */
static bool enter_folder(const char *folder, struct tracer_report *report) {
    if (!folder || chdir(folder) == 0)
        return true;
    return report_problem(
        report, permanent_text("cannot enter the folder %.300s: %s", folder, strerror(errno)));
}

/* ---- Running the program. In this part, `input_path` is NULL if the program has no input. */

/* Returns the command with {n} and {input} filled in, and NULL at its end. The caller frees it with
 * free_command. */
static struct names command_for(const struct program *program, const char *n_text,
                                const char *input_path) {
    struct names command = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n = with_replaced(program->command.items[i], "{n}", n_text);
        APPEND(command, with_replaced(with_n, "{input}", input_path ? input_path : ""));
        free(with_n);
    }
    APPEND(command, NULL);
    return command;
}

static void free_command(struct names *command) {
    for (size_t i = 0; i < command->count; i++)
        free((char *)command->items[i]);
    names_free(command);
}

/* Arguments are stored on the main stack, so a longer n would leave the program less room. Returns
 * how much stack must be used up for this n to take as much as the longest. */
static size_t padding_for_short_n(const struct program *program, const char *n_text) {
    size_t missing_digits = MOST_DIGITS_IN_N - strlen(n_text);
    return count_in_command(program, "{n}") * missing_digits;
}

/* Returns the descriptor for the program's stdin, or -1 for none. It stays open until the tracer's
 * process ends. */
static int open_standard_input(const struct program *program, const char *input_path) {
    if (input_path && !takes_input_as_file(program))
        return open(input_path, O_RDONLY | O_CLOEXEC);
    /* A program that is run only once can be given what was piped to recbench. */
    if (program->has_no_n && !isatty(STDIN_FILENO))
        return STDIN_FILENO;
    return -1;
}

/* Returns an inotify descriptor that gets an event when the file is opened or read. The caller
 * closes it. Returns -1, with the report's `problem` set, if it cannot. */
static int watch_for_reading(const char *input_path, struct tracer_report *report) {
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify_add_watch(watch, input_path ? input_path : "", IN_OPEN | IN_ACCESS) >= 0)
        return watch;
    report_problem(report,
                   permanent_text("cannot watch the input with inotify: %s", strerror(errno)));
    close(watch);
    return -1;
}

static bool has_an_event(int watch) {
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    return read(watch, event, sizeof event) > 0;
}

/* The input's path is new on every run, and would make equal results differ. */
static void replace_path_with_placeholder(struct printed_text *printed, const char *input_path) {
    char *const lines[] = {printed->reason, printed->refusal, printed->overflow};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *replaced = with_replaced(lines[i], input_path, "{input}");
        snprintf(lines[i], LONGEST_LINE, "%s", replaced);
        free(replaced);
    }
}

static void launch_program(const struct execution *execution, const char *input_path,
                           int standard_input, const bool *ignored_bytes,
                           struct shared_result *shared) {
    const struct program *program = execution->program;
    const struct run_request *request = &execution->request;
    const char *n_text = permanent_text("%lu", request->n);
    struct names command = command_for(program, n_text, input_path);
    struct launch launch = {
        .command = command.items,
        .environment = execution->environment,
        .input = standard_input,
        .output = -1,
        .socket = -1,
        .file = -1,
        .limits = request->limits,
        .extra_start_bytes = request->stack_padding_bytes + padding_for_short_n(program, n_text),
        .is_untraced = request->is_untraced,
        .scans_memory = request->scans_memory,
        .refusals = program->refusals,
        .ignored_bytes = ignored_bytes,
        .backtrace = request->backtrace ? &shared->backtrace : NULL,
        .needs_no_names = request->needs_no_names,
    };
    run_under_tracer(&launch, &shared->result.report);
    free_command(&command);
}

static void run_program(const struct execution *execution, const char *input_path,
                        const bool *ignored_bytes, struct shared_result *shared) {
    struct execution_result *result = &shared->result;
    if (!enter_folder(execution->program->folder, &result->report))
        return;
    /* The input is opened before it is watched, or this would count as the program's doing. */
    int standard_input = open_standard_input(execution->program, input_path);
    int watch = -1;
    if (execution->watches_input) {
        watch = watch_for_reading(input_path, &result->report);
        if (watch < 0)
            return;
    }

    launch_program(execution, input_path, standard_input, ignored_bytes, shared);

    if (input_path)
        replace_path_with_placeholder(&result->report.printed, input_path);
    if (execution->watches_input) {
        result->has_read_input = has_an_event(watch);
        close(watch);
    }
}

/* ---- Making the input */

static bool report_failed_creation(struct tracer_report *report, const char *description) {
    return report_problem(report,
                          permanent_text("cannot create %.300s: %s", description, strerror(errno)));
}

/* Creates the input as a new file, which a problem refers to by `description`. If the request tries
 * damage, this also does that, and fills in `ignored_bytes`. On failure it leaves no file. */
static bool create_input(const struct execution *execution, const char *path,
                         const char *description, bool *ignored_bytes,
                         struct tracer_report *report) {
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return report_failed_creation(report, description);
    const struct shape *input = execution->program->input;
    const struct run_request *request = &execution->request;
    bool is_made = input_write(input, request->n, request->limits, file, report);
    if (is_made && request->tries_damage)
        is_made = input_damage(input, request, execution->damage, file, ignored_bytes, report);
    close(file);
    if (!is_made)
        unlink(path);
    return is_made;
}

static void save_input(const struct execution *execution, struct execution_result *result) {
    const char *path = execution->save_as;
    bool ignored_bytes[UCHAR_MAX + 1];
    result->lacks_input = !create_input(execution, path, path, ignored_bytes, &result->report);
}

static void run_on_temporary_input(const struct execution *execution,
                                   struct shared_result *shared) {
    const char *description = "the input in TMPDIR";
    struct execution_result *result = &shared->result;
    /* The input gets a folder of its own, since a program may write other files beside it. */
    char *folder = folder_create_temporary();
    if (!folder) {
        report_failed_creation(&result->report, description);
        result->lacks_input = true;
        return;
    }
    const char *path = permanent_text("%s/input", folder);
    bool ignored_bytes[UCHAR_MAX + 1];
    if (create_input(execution, path, description, ignored_bytes, &result->report))
        run_program(execution, path, execution->request.tries_damage ? ignored_bytes : NULL,
                    shared);
    else
        result->lacks_input = true;
    folder_remove(folder);
    free(folder);
}

void execute_in_tracer(const void *given_execution, void *shared_result) {
    const struct execution *execution = given_execution;
    struct shared_result *shared = shared_result;
    if (!shape_makes_input(execution->program->input)) {
        run_program(execution, NULL, NULL, shared);
        return;
    }
    if (!enter_folder(execution->program->input_folder, &shared->result.report))
        return;
    if (execution->save_as)
        save_input(execution, &shared->result);
    else
        run_on_temporary_input(execution, shared);
}
