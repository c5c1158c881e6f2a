#include "program/count/counted_run.h"

#include "base/memory.h"
#include "program/count/shell_wrapper.h"
#include "program/count/uncountable.h"
#include "program/run_once.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Callgrind slows a program by a factor of about 50, and first translates all of its code. */
    SLOWDOWN_FACTOR = 100,
    TRANSLATION_SECONDS = 30,
    EXTRA_MEMORY_BYTES = 1 << 30,
};

void counter_open(struct counter *counter) {
    counter->symbols = NO_SYMBOLS;
    counter->environment = environment_for_programs();
    counter->problem = callgrind_find(&counter->callgrind);
}

void counter_close(struct counter *counter) {
    free(counter->callgrind.copy.data);
    symbols_free(&counter->symbols);
    names_free(&counter->environment);
}

void counted_run_free(struct counted_run *run) {
    free(run->profile.items);
    names_free(&run->left_out);
}

/* Adds a phrase to `left_out` for each executed file that cannot be counted, and returns the names
 * by which they were executed. The caller frees the list, which borrows from the report. It sets
 * `without_sections` to the name of the first file that has no section headers, or to NULL. */
static struct names find_uncountable(const struct tracer_report *report, struct names *left_out,
                                     const char **without_sections) {
    struct names names = {0};
    *without_sections = NULL;
    for (size_t i = 0; i < report->executed.count; i++) {
        const struct executed_file *file = &report->executed.items[i];
        struct countability countability = countability_of(file->path);
        if (countability.lacks_section_headers && !*without_sections)
            *without_sections = file->name;
        const char *reason = countability.why_uncountable;
        /* A runtime that is bundled under another name shows itself by its JIT compiler. The report
         * does not say which file had that, so the last one is taken, unless an earlier one is
         * already known to be uncountable. */
        bool is_last_chance = names.count == 0 && i + 1 == report->executed.count;
        if (!reason && is_last_chance && report->maps_code && report->has_threads)
            reason = MANAGED_RUNTIME;
        if (!reason)
            continue;
        names_add(&names, file->name);
        names_add(left_out, permanent_text("%s is %s", file->name, reason));
    }
    return names;
}

/* ---- The run under Callgrind */

struct folder_work {
    struct counter *counter;
    const char *problem;
    struct callgrind_output output;
};

static void fill_folder(const char *folder, void *context) {
    struct folder_work *work = context;
    work->problem = callgrind_fill_folder(&work->counter->callgrind, folder);
}

/* A run may be made twice, and then only the later one counts. */
static void read_folder(const char *folder, void *context) {
    struct folder_work *work = context;
    free(work->output.of_first_program.items);
    free(work->output.of_later_programs.items);
    work->output = callgrind_read_folder(folder, &work->counter->symbols);
}

static const char *with_reason(const char *problem, const struct tracer_report *report) {
    if (report->printed.reason[0] == '\0')
        return problem;
    return permanent_text("%s (%s)", problem, report->printed.reason);
}

/* A program that stops early under Valgrind, as on an instruction that Valgrind lacks, leaves a
 * profile that looks complete. So it must also end as it did without Valgrind. */
static const char *why_incomplete(const struct folder_work *work,
                                  const struct tracer_report *counted,
                                  const struct tracer_report *traced) {
    if (work->problem)
        return work->problem;
    if (counted->ending == ENDING_TRACER_FAILED)
        return permanent_text("%s", counted->problem);
    if (counted->ending == ENDING_TIMED_OUT)
        return "it ran out of time under Callgrind";
    if (counted->ending == ENDING_OUT_OF_MEMORY)
        return "it ran out of memory under Callgrind";
    if (work->output.lacks_a_process)
        return with_reason("a process left no output from Callgrind", counted);
    if (traced->ending != ENDING_EXITED)
        return NULL;
    if (work->output.fault)
        return permanent_text("a process died of %s under Callgrind", work->output.fault);
    if (counted->ending != ENDING_EXITED || counted->exit_code != traced->exit_code)
        return with_reason("it ends differently under Callgrind", counted);
    return NULL;
}

static void run_under_callgrind(struct counter *counter, struct execution execution,
                                const struct tracer_report *traced, struct names skipped,
                                struct counted_run *run) {
    bool counts_first_program = !is_shell_wrapper(execution.program->command);
    struct program wrapped = *execution.program;
    wrapped.command = callgrind_command(wrapped.command, skipped);
    struct folder_work work = {.counter = counter};
    execution.program = &wrapped;
    execution.request.is_untraced = true;
    execution.request.limits.seconds = TRANSLATION_SECONDS + SLOWDOWN_FACTOR * traced->seconds;
    execution.request.limits.memory_bytes += EXTRA_MEMORY_BYTES;
    execution.fill_folder = fill_folder;
    execution.read_folder = read_folder;
    execution.read_folder_context = &work;

    struct execution_result result = run_program_once(&execution);
    run->profile = work.output.of_later_programs;
    if (counts_first_program)
        profile_add(&run->profile, work.output.of_first_program);
    free(work.output.of_first_program.items);
    run->problem = why_incomplete(&work, &result.report, traced);
    names_free(&wrapped.command);
}

struct counted_run count_run(struct counter *counter, const struct program *program,
                             unsigned long n, struct limits limits) {
    struct execution execution = {.program = program,
                                  .environment = counter->environment.items,
                                  .request = {.n = n, .limits = limits}};
    struct execution_result result = run_program_once(&execution);
    const struct tracer_report *traced = &result.report;
    struct counted_run run = {.overflowed = traced->ending == ENDING_OVERFLOWED,
                              .timed_out = traced->ending == ENDING_TIMED_OUT,
                              .seconds = traced->seconds};

    const char *without_sections;
    struct names skipped = find_uncountable(traced, &run.left_out, &without_sections);
    bool starts_uncountable = names_contain(skipped, traced->executed.items[0].name);
    if (traced->ending == ENDING_TRACER_FAILED)
        run.problem = permanent_text("%s", traced->problem);
    else if (run.timed_out || traced->ending == ENDING_OUT_OF_MEMORY)
        run.problem = "it did not finish";
    else if (!starts_uncountable && counter->problem)
        run.problem = counter->problem;
    else if (!starts_uncountable && without_sections)
        run.problem = permanent_text("%s has no section headers. Give a build that has them",
                                     without_sections);
    else if (!starts_uncountable)
        run_under_callgrind(counter, execution, traced, skipped, &run);
    names_free(&skipped);
    return run;
}
