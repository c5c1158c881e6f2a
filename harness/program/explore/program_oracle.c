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
    /* A shape with a long open is run at a smaller n, to keep its input within this size. */
    LARGEST_TRIED_INPUT_BYTES = 96 << 20,
    /* A run may take this many times as long as the slowest sample, and SPARE_SECONDS more. */
    SLOWEST_SAMPLE_FACTOR = 20,
    /* A run beyond DEEP_N gets this many times the time of any other. */
    DEEPEST_RUN_FACTOR = 8,
};

static const double SPARE_SECONDS = 0.5;

/* Whatever else a program does with memory or faults, only how it ends matters here. */
static const struct normal_behaviour ANY_BEHAVIOUR = {.handles_a_fault = true,
                                                      .is_denied_memory = true};

/* ---- One run */

/* Returns what the run showed, and puts the tracer's own account of it in `result`. */
static struct observation run_shape(struct program_oracle *oracle, const struct literal_nest *shape,
                                    struct run_request request, struct execution_result *result) {
    struct program program = oracle->program;
    program.input = shape_of_nest(shape);
    unsigned long largest_n = shape_largest_n(program.input, LARGEST_TRIED_INPUT_BYTES);
    if (request.n > largest_n)
        request.n = largest_n;
    /* The traced run of a sample is the one that checks whether the program reads its input. */
    bool is_traced_sample = !shape_depends_on_n(program.input) && request.backtrace;
    struct execution execution = {.program = &program,
                                  .environment = oracle->environment.items,
                                  .request = request,
                                  .watches_input = is_traced_sample};

    progress_say("looking for shapes: %s runs so far", count_text(oracle->oracle.runs));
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
    return oracle->uses_stderr_normally || !wrote_to_stderr(result);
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
    struct trial trial = {.ending = REJECTED, .peak = run->peak_stack};
    if (run->status == STATUS_OVERFLOW) {
        trial.ending = OVERFLOWED;
        if (run->backtrace)
            trial.cycle = sites_in(cycle_in(run->backtrace));
    } else if (is_accepted(oracle, run, result)) {
        trial.ending = ACCEPTED;
    } else if (run->status == STATUS_TIMEOUT || run->status == STATUS_OUT_OF_MEMORY) {
        trial.ending = UNFINISHED;
    }
    return trial;
}

/* ---- The oracle's interface */

static bool accepts_shape(struct oracle *base, const struct literal_nest *shape, unsigned long n) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct run_request request = {.n = n, .limits = oracle->limits, .is_untraced = true};
    struct execution_result result;
    struct observation run = run_shape(oracle, shape, request, &result);
    return is_accepted(oracle, &run, &result);
}

static struct trial measure_shape(struct oracle *base, const struct literal_nest *shape,
                                  unsigned long n, size_t below_peak) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct run_request request = {
        .n = n, .limits = oracle->limits, .backtrace = true, .needs_no_names = true};
    if (below_peak != WHOLE_STACK)
        end_stack_short_of_peak(&request, below_peak, oracle->reserve);
    if (n > DEEP_N)
        request.limits.seconds *= DEEPEST_RUN_FACTOR;
    struct execution_result result;
    struct observation run = run_shape(oracle, shape, request, &result);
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
        .oracle = {.accepts = accepts_shape,
                   .measure = measure_shape,
                   .for_each = perform_on_all_cores,
                   .deepest_n = USUAL_DEEPEST_N,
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
    struct observation run = run_shape(oracle, &shape, request, &result);
    const struct tracer_report *report = &result.report;

    /* This comes before the trial is judged, so that the sample itself counts as accepted. */
    if (run.status == STATUS_OK && wrote_to_stderr(&result))
        oracle->uses_stderr_normally = true;
    sample->trial = trial_of(oracle, &run, &result);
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

/* Damages a text in three ways, and returns whether the program accepts all three. */
static bool accepts_all_damage(struct oracle *oracle, struct bytes text) {
    /* Few languages allow a stray sign, unmatched brackets, an open quote and invalid UTF-8. */
    static char junk_bytes[] = "@)\"]\xFF";
    struct bytes junk = {junk_bytes, strlen(junk_bytes)};
    struct bytes first_half = {text.data, text.length / 2};
    struct bytes second_half = {text.data + first_half.length, text.length - first_half.length};
    const struct literal_nest damaged[] = {
        {.parts = {[PREFIX] = first_half, [MIDDLE] = junk, [SUFFIX] = second_half}},
        {.parts = {[MIDDLE] = first_half}},
        {.parts = {[PREFIX] = junk, [MIDDLE] = second_half}},
    };
    for (size_t i = 0; i < COUNT_OF(damaged); i++)
        if (!accepts_unrepeated(oracle, &damaged[i]))
            return false;
    return true;
}

void prepare_for_search(struct program_oracle *oracle, struct samples samples) {
    /* No one shape may take all the time. */
    double seconds = SPARE_SECONDS + SLOWEST_SAMPLE_FACTOR * oracle->slowest_sample_seconds;
    oracle->limits.seconds = fmin(oracle->limits.seconds, seconds);

    for (size_t i = 0; i < samples.count; i++) {
        const struct sample *sample = &samples.items[i];
        if (sample->trial.ending != ACCEPTED)
            continue;
        oracle->oracle.accepts_anything = accepts_all_damage(&oracle->oracle, sample->text);
        if (!oracle->oracle.accepts_anything)
            return;
    }
}
