#include "program/runs/execute.h"

#include "base/memory.h"
#include "base/shell.h"
#include "program/demangle.h"
#include "program/runs/make_input.h"
#include "program/runs/runners.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* LARGEST_N has this many digits. */
enum { MOST_DIGITS_IN_N = 19 };

/* What the steps of one run share. */
struct run {
    const struct execution *execution;
    struct run_paths paths;
    struct runner *runner;
    char *input_path; /* NULL if the program has no input */
    char n_text[MOST_DIGITS_IN_N + 2];
};

/* ---- What the program is started with */

/* Returns the command with {n} and {input} filled in, and NULL at its end. The caller frees it with
 * free_command. */
static struct names command_for(const struct run *run) {
    const struct program *program = run->execution->program;
    struct names command = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        char *with_n = with_replaced(program->command.items[i], "{n}", run->n_text);
        APPEND(command, with_replaced(with_n, "{input}", run->input_path ? run->input_path : ""));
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

/* Returns the variables with this setting of TMPDIR in place of any other, and NULL at their end.
 * The caller frees the list with names_free. */
static struct names with_tmpdir(const char *const *variables, const char *setting) {
    struct names environment = {0};
    for (size_t i = 0; variables[i]; i++)
        if (strncmp(variables[i], "TMPDIR=", strlen("TMPDIR=")) != 0)
            APPEND(environment, variables[i]);
    APPEND(environment, setting);
    APPEND(environment, NULL);
    return environment;
}

/* Arguments are stored on the main stack, so a longer n, or a sample with a longer name, would
 * leave the program less room. Returns how much stack must be used up for this run's arguments to
 * take as much as the longest. */
static size_t padding_for_short_arguments(const struct run *run) {
    const struct program *program = run->execution->program;
    size_t missing_digits = MOST_DIGITS_IN_N - strlen(run->n_text);
    size_t padding = count_in_command(program, "{n}") * missing_digits;
    if (sample_that_names_input(program) && run->paths.input_name) {
        size_t missing_letters = NAME_MAX - strlen(run->paths.input_name);
        padding += count_in_command(program, "{input}") * missing_letters;
    }
    return padding;
}

/* Returns all of the request but the launch's command and environment. */
static struct server_request request_for(const struct run *run, const bool *ignored_bytes) {
    const struct program *program = run->execution->program;
    const struct run_request *asked = &run->execution->request;
    struct launch launch = {
        .input = -1,
        .output = -1,
        .socket = -1,
        .file = -1,
        .limits = asked->limits,
        .extra_start_bytes = asked->stack_padding_bytes + padding_for_short_arguments(run),
        .writable_folder = run->paths.limits_writes ? run->runner->folder.path : NULL,
        .allowed_writes = run->paths.writable,
        .is_untraced = asked->is_untraced,
        .scans_memory = asked->scans_memory,
        .refusals = program->refusals,
        .ignored_bytes = ignored_bytes,
        .backtrace = asked->backtrace ? &run->runner->memory->backtrace : NULL,
        .needs_no_names = asked->needs_no_names,
    };
    /* A program that is run only once can be given what was piped to recbench. */
    if (program->has_no_n && !isatty(STDIN_FILENO))
        launch.input = STDIN_FILENO;
    return (struct server_request){
        .launch = launch,
        .folder = program->folder,
        .input_file = takes_input_as_file(program) ? NULL : run->input_path,
        .watched_file = run->execution->watches_input ? run->input_path : NULL,
    };
}

static void launch_program(const struct run *run, const bool *ignored_bytes) {
    char *tmpdir_setting = formatted("TMPDIR=%s", run->runner->folder.path);
    struct names environment = with_tmpdir(run->execution->environment, tmpdir_setting);
    struct names command = command_for(run);
    struct server_request request = request_for(run, ignored_bytes);
    request.launch.command = command.items;
    request.launch.environment = environment.items;
    runner_run(run->runner, &request);
    free_command(&command);
    names_free(&environment);
    free(tmpdir_setting);
}

/* ---- What it showed */

/* The private folder's path is new on every run, and would make equal results differ. */
static void replace_path(struct printed_text *printed, const char *path, const char *placeholder) {
    char *const lines[] = {printed->reason, printed->refusal, printed->overflow};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *replaced = with_replaced(lines[i], path, placeholder);
        snprintf(lines[i], LONGEST_LINE, "%s", replaced);
        free(replaced);
    }
}

/* A search for shapes takes thousands of backtraces with no names, so those are not permanent. */
static const struct backtrace *copy_backtrace(struct backtrace *backtrace, bool needs_no_names) {
    if (!needs_no_names)
        return permanent_demangled(backtrace);
    size_t bytes = backtrace_bytes(backtrace);
    struct backtrace *copy = resize(NULL, bytes, 1);
    memcpy(copy, backtrace, bytes);
    return copy;
}

static void collect_result(const struct run *run, struct execution_result *result) {
    struct server_memory *memory = run->runner->memory;
    result->report = memory->report;
    result->has_read_input = memory->has_read_watched_file;
    if (memory->backtrace.frame_count > 0)
        result->backtrace =
            copy_backtrace(&memory->backtrace, run->execution->request.needs_no_names);
    if (run->input_path)
        replace_path(&result->report.printed, run->input_path, "{input}");
    replace_path(&result->report.printed, run->runner->folder.path, "$TMPDIR");
}

/* ---- The steps of a run */

/* `input` is the descriptor of the empty input, which this closes, or -1 if there is none. */
static void run_in_ready_folder(const struct run *run, int input, struct execution_result *result) {
    const struct execution *execution = run->execution;
    bool ignored_bytes[UCHAR_MAX + 1];
    if (input >= 0) {
        result->lacks_input = !make_input(execution, input, ignored_bytes, &result->report);
        close(input);
    }
    if (result->lacks_input)
        return;

    const char *folder = run->runner->folder.path;
    if (execution->fill_folder)
        execution->fill_folder(folder, execution->read_folder_context);
    bool is_damaged = input >= 0 && execution->request.tries_damage;
    launch_program(run, is_damaged ? ignored_bytes : NULL);
    collect_result(run, result);
    if (execution->read_folder)
        execution->read_folder(folder, execution->read_folder_context);
}

static void run_with_runner(struct run *run, struct execution_result *result) {
    struct private_folder *folder = &run->runner->folder;
    int input = -1;
    if (!private_folder_begin_run(folder, &run->paths, &input)) {
        report_problem(
            &result->report,
            permanent_text("cannot prepare the run's folder in TMPDIR: %s", strerror(errno)));
        run->runner->is_broken = true;
        return;
    }
    if (run->paths.input_name)
        run->input_path = formatted("%s/%s", folder->path, run->paths.input_name);
    run_in_ready_folder(run, input, result);
    free(run->input_path);
    if (!private_folder_end_run(folder, &run->paths))
        run->runner->is_broken = true;
}

void execute(const struct execution *execution, struct execution_result *result) {
    *result = (struct execution_result){0};
    struct run run = {.execution = execution, .paths = run_paths_of(execution->program)};
    snprintf(run.n_text, sizeof run.n_text, "%lu", execution->request.n);
    run.runner = runner_borrow(run.paths.neighbours_key, &result->report);
    if (run.runner) {
        run_with_runner(&run, result);
        runner_give_back(run.runner);
    }
    run_paths_free(&run.paths);
    process_halt_if_interrupted();
}
