/* Runs a real program for the search for shapes, and turns each run into a trial. */
#include "program/explore/program_oracle.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "depth/cycle.h"
#include "program/endings.h"
#include "program/setup_problems.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* At 16 bytes per level, this n fills the usual stack of 8 MiB. */
    USUAL_DEEPEST_N = 1 << 19,
    /* A run may take this many times as long as the slowest sample, and SPARE_SECONDS more. */
    SLOWEST_SAMPLE_FACTOR = 20,
    /* A run with LONG_WAIT gets this many times the time of one with SHORT_WAIT. */
    LONG_WAIT_FACTOR = 8,
    /* Samples are damaged until one of them is rejected, or this many have been accepted. */
    MOST_DAMAGED_SAMPLES = 16,
};

static const double SPARE_SECONDS = 0.5;

/* Whatever else a program does with memory or faults, only how it ends matters here. */
static const struct normal_behaviour ANY_BEHAVIOUR = {.handles_a_fault = true,
                                                      .is_denied_memory = true};

/* ---- One run */

struct program program_given(struct program program, struct input input) {
    program.input = input.shape;
    program.input_like = input.sample->name;
    return program;
}

/* Returns what the run showed, and puts the tracer's own account of it in `result`. */
static struct observation run_input(struct program_oracle *oracle, struct input input,
                                    struct execution execution, struct execution_result *result) {
    struct program program = program_given(oracle->program, input);
    execution.request.n =
        shape_lower_n_to_fit(input.shape, execution.request.n, LARGEST_TRIED_BYTES);
    execution.program = &program;
    execution.environment = oracle->environment.items;

    progress_say("looking for shapes: %s runs so far, %s constructs waiting",
                 count_text(oracle->oracle.runs), count_text(oracle->oracle.waiting));
    *result = run_program_once(&execution);
    struct observation run = observe_program(&execution, result, ANY_BEHAVIOUR);
    if (run.problem)
        oracle->problem = run.problem;
    return run;
}

static bool wrote_to_stderr(const struct execution_result *result) {
    return result->report.printed.errors[0] != '\0';
}

/* Some programs say what is wrong with an input, and exit with 0 all the same. */
static bool is_accepted(const struct program_oracle *oracle, const struct observation *run,
                        const struct execution_result *result) {
    if (run->status != STATUS_OK)
        return false;
    return !oracle->oracle.rejections_may_be_warnings || !wrote_to_stderr(result);
}

/* A frame of machine code has a module and an offset. One from a runtime's traceback has only a
 * file and a line. */
static uint64_t site_of(const struct frame *frame) {
    if (frame->module)
        return hash_with_bytes(frame->offset, frame->module, strlen(frame->module));
    if (frame->file)
        return hash_with_bytes(frame->line, frame->file, strlen(frame->file));
    return frame->line;
}

struct sites sites_in(struct cycle cycle) {
    struct sites sites = {0};
    for (size_t i = 0; i < cycle.count; i++)
        sites_add(&sites, site_of(&cycle.items[i]));
    return sites;
}

static struct trial trial_of(const struct program_oracle *oracle, const struct observation *run,
                             const struct execution_result *result) {
    struct trial trial = {.ending = REJECTED,
                          .peak = run->peak_stack,
                          .recursion_bytes = program_details_of(run).recursion.depth_bytes};
    if (run->status == STATUS_OVERFLOW) {
        trial.ending = OVERFLOWED;
        if (run->backtrace)
            trial.cycle = sites_in(cycle_in(run->backtrace));
    } else if (is_accepted(oracle, run, result)) {
        trial.ending = ACCEPTED;
    } else if (run->status == STATUS_TIMEOUT || run->status == STATUS_OUT_OF_MEMORY) {
        trial.ending = UNFINISHED;
    } else {
        bool is_clean = run->status == STATUS_OK || run->status == STATUS_REFUSED;
        trial.has_gone_wrong = !is_clean || result->report.denied.count > 0;
    }
    return trial;
}

/* ---- The oracle's interface */

static struct limits limits_for(const struct program_oracle *oracle, enum patience patience) {
    struct limits limits = oracle->limits;
    limits.stack_bytes = oracle->oracle.stack_bytes;
    double short_seconds = SPARE_SECONDS + SLOWEST_SAMPLE_FACTOR * oracle->slowest_sample_seconds;
    if (patience == SHORT_WAIT)
        limits.seconds = fmin(limits.seconds, short_seconds);
    else if (patience == LONG_WAIT)
        limits.seconds = fmin(limits.seconds, LONG_WAIT_FACTOR * short_seconds);
    return limits;
}

static struct observation run_untraced(struct program_oracle *oracle, struct input input,
                                       unsigned long n, struct execution_result *result) {
    struct run_request request = {
        .n = n, .limits = limits_for(oracle, SHORT_WAIT), .is_untraced = true};
    return run_input(oracle, input, (struct execution){.request = request}, result);
}

static bool accepts_input(struct oracle *base, struct input input, unsigned long n) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct execution_result result;
    struct observation run = run_untraced(oracle, input, n, &result);
    return is_accepted(oracle, &run, &result);
}

static struct trial measure_input(struct oracle *base, struct input input,
                                  struct trial_request asked) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct run_request request = {.n = asked.n,
                                  .limits = limits_for(oracle, asked.patience),
                                  .backtrace = true,
                                  .needs_no_names = true};
    if (asked.below_peak > 0)
        end_stack_short_of_peak(&request, asked.below_peak, oracle->reserve);
    struct execution_result result;
    struct observation run =
        run_input(oracle, input, (struct execution){.request = request}, &result);
    struct trial trial = trial_of(oracle, &run, &result);
    /* A backtrace with no names belongs to the caller. */
    free((void *)result.backtrace);
    return trial;
}

static void perform_on_all_cores(struct oracle *base, oracle_task *task, void *context,
                                 size_t count) {
    const struct program_oracle *oracle = (struct program_oracle *)base;
    struct pool_work work = {.perform = task, .context = context, .tasks = count};
    pool_run(work, oracle->limits);
}

void program_oracle_open(struct program_oracle *oracle, const struct program *program,
                         struct limits limits, unsigned long most_runs) {
    *oracle = (struct program_oracle){
        .oracle = {.accepts = accepts_input,
                   .measure = measure_input,
                   .for_each = perform_on_all_cores,
                   .stack_bytes = limits.stack_bytes,
                   .deepest_n = USUAL_DEEPEST_N,
                   .sees_file_names = takes_input_as_file(program),
                   .most_runs = most_runs},
        .program = *program,
        .limits = limits,
        .environment = environment_for_programs(),
    };
}

void program_oracle_close(struct program_oracle *oracle) {
    names_free(&oracle->environment);
}

/* ---- Learning from the samples */

static struct record record_of_crash(const struct program_oracle *oracle,
                                     const struct sample *sample, const struct observation *run) {
    struct record record = record_new(oracle->program.name, MEASURE_THRESHOLD, STATUS_OK);
    record.name.shape = shape_parse((struct shape_spelling){.sample = sample->name});
    record.stack_limit_bytes = oracle->limits.stack_bytes;
    record.cause = run->cause;
    record.threshold.boundary = BOUNDARY_EXACT;
    record.threshold.verdict = VERDICT_OVERFLOWS;
    record.threshold.limited_by = STATUS_OVERFLOW;
    record.threshold.runtime = program_details_of(run).runtime;
    record.threshold.cycle = run->backtrace ? cycle_in(run->backtrace) : (struct cycle){0};
    record.threshold.process = program_details_of(run).process;
    return record;
}

static const char *why_sample_failed(const struct observation *run,
                                     const struct tracer_report *report) {
    if (run->status != STATUS_REFUSED) {
        const char *cause = run->cause ? run->cause : "it did not finish";
        return permanent_text("%s: %s", status_names[run->status], cause);
    }
    if (report->printed.reason[0] == '\0')
        return permanent_text("it exits with %d", report->exit_code);
    return permanent_text("it exits with %d: %s", report->exit_code, report->printed.reason);
}

const char *try_sample(struct program_oracle *oracle, struct sample *sample, struct record *crash) {
    struct literal_nest shape = nest_of_text(sample->text);
    struct run_request request = {.n = 1, .limits = oracle->limits, .backtrace = true};
    struct execution_result result;
    oracle->oracle.runs++;
    struct execution execution = {.request = request, .watches_input = true, .is_sample = true};
    struct observation run =
        run_input(oracle, (struct input){shape_of_nest(&shape), sample}, execution, &result);
    const struct tracer_report *report = &result.report;

    if (run.status == STATUS_OK && wrote_to_stderr(&result))
        oracle->uses_stderr_normally = true;
    sample->trial = trial_of(oracle, &run, &result);
    if (run.status == STATUS_CRASHED) {
        crash->status = STATUS_CRASHED;
        crash->cause = run.cause;
    }
    if (run.status == STATUS_OVERFLOW)
        *crash = record_of_crash(oracle, sample, &run);
    else if (run.status != STATUS_OK)
        return why_sample_failed(&run, report);

    if (!result.has_read_input)
        oracle->problem = unread_input_problem(&oracle->program, report);
    if (report->self_checking_runtime)
        oracle->oracle.deepest_n = report->self_checking_runtime->max_n;
    if (report->reserve > 0)
        oracle->reserve = report->reserve;
    oracle->slowest_sample_seconds = fmax(oracle->slowest_sample_seconds, run.seconds);
    return NULL;
}

/* How a program shows that it has noticed damage to a sample, from the least clear to the most. */
enum complaint { NO_COMPLAINT, MESSAGE_ONLY, FAILED_EXIT };

/* Damages a sample in three ways, and returns the clearest complaint about any of them. */
static enum complaint complaint_about_damage(struct program_oracle *oracle,
                                             const struct sample *sample) {
    /* Few languages allow a stray sign, unmatched brackets, an open quote and invalid UTF-8. */
    static char junk_bytes[] = "@)\"]\xFF";
    struct bytes junk = {junk_bytes, strlen(junk_bytes)};
    struct bytes text = sample->text;
    struct bytes first_half = {text.data, text.length / 2};
    struct bytes second_half = {text.data + first_half.length, text.length - first_half.length};
    const struct literal_nest damaged[] = {
        {.parts = {[PREFIX] = first_half, [MIDDLE] = junk, [SUFFIX] = second_half}},
        {.parts = {[MIDDLE] = first_half}},
        {.parts = {[PREFIX] = junk, [MIDDLE] = second_half}},
    };
    enum complaint complaint = NO_COMPLAINT;
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        struct input input = {shape_of_nest(&damaged[i]), sample};
        struct execution_result result;
        oracle->oracle.runs++;
        if (run_untraced(oracle, input, 1, &result).status != STATUS_OK)
            return FAILED_EXIT;
        if (wrote_to_stderr(&result) && !oracle->uses_stderr_normally)
            complaint = MESSAGE_ONLY;
    }
    return complaint;
}

void prepare_for_search(struct program_oracle *oracle, struct samples samples) {
    enum complaint clearest = NO_COMPLAINT;
    int damaged = 0;
    for (size_t i = 0; i < samples.count && damaged < MOST_DAMAGED_SAMPLES; i++) {
        if (samples.items[i].trial.ending != ACCEPTED)
            continue;
        damaged++;
        enum complaint complaint = complaint_about_damage(oracle, &samples.items[i]);
        if (complaint > clearest)
            clearest = complaint;
        if (clearest == FAILED_EXIT)
            break;
    }
    oracle->oracle.accepts_anything = damaged > 0 && clearest == NO_COMPLAINT;
    oracle->oracle.rejections_may_be_warnings = clearest == MESSAGE_ONLY;
}
