#include "program/explore/program_oracle.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "depth/cycle.h"
#include "program/endings.h"
#include "program/explore/study_sample.h"
#include "program/program_subject.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_DEEPEST_N = 1 << 19, LARGEST_TRIED_INPUT_BYTES = 96 << 20 };

/* Whatever else a program does with memory or faults, only how it ends matters here. */
static const struct normal_behaviour ANY_BEHAVIOUR = {true, true, false};

static struct observation run_shape(struct program_oracle *oracle, const struct literal_nest *shape,
                                    struct run_request request, struct execution_result *result) {
    struct program program = oracle->program;
    program.input = shape_of_nest(shape);
    unsigned long largest_n = shape_largest_n(program.input, LARGEST_TRIED_INPUT_BYTES);
    if (request.n > largest_n)
        request.n = largest_n;
    struct execution execution = {&program, oracle->environment.items, request,
                                  .watches_input =
                                      !shape_depends_on_n(program.input) && request.backtrace};
    progress_say("looking for shapes: %s runs so far", count_text(oracle->oracle.runs));
    *result = run_program_once(&execution);
    struct observation run = observe_program(&execution, result, ANY_BEHAVIOUR);
    if (run.problem)
        oracle->problem = run.problem;
    return run;
}

/* Some programs say what is wrong, and exit 0 all the same. */
static bool is_accepted(const struct program_oracle *oracle, const struct observation *run,
                        const struct execution_result *result) {
    return run->status == STATUS_OK && (oracle->complains || !*result->report.printed.errors);
}

static bool accepts_shape(struct oracle *base, const struct literal_nest *shape, unsigned long n) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct execution_result result;
    struct observation run = run_shape(
        oracle, shape, (struct run_request){n, oracle->limits, .is_untraced = true}, &result);
    return is_accepted(oracle, &run, &result);
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return text ? hash_with_bytes(hash, text, strlen(text)) : hash;
}

/* Inlining can give two recursions the same functions, but not the same call sites. */
struct sites sites_in(struct cycle cycle) {
    struct sites sites = {0};
    for (const struct frame *frame = cycle.items;
         frame < cycle.items + cycle.count && sites.count < MOST_SITES; frame++) {
        uint64_t site = frame->module ? with_text(frame->offset, frame->module)
                                      : with_text(frame->line, frame->file);
        if (!sites_contain(&sites, site))
            sites.items[sites.count++] = site;
    }
    return sites;
}

static struct trial trial_of(const struct program_oracle *oracle, const struct observation *run,
                             const struct execution_result *result) {
    return (struct trial){.ending =
                              run->status == STATUS_OVERFLOW     ? OVERFLOWED
                              : is_accepted(oracle, run, result) ? ACCEPTED
                              : run->status == STATUS_TIMEOUT || run->status == STATUS_OUT_OF_MEMORY
                                  ? UNFINISHED
                                  : REJECTED,
                          .peak = run->peak_stack,
                          .cycle = run->backtrace && run->status == STATUS_OVERFLOW
                                       ? sites_in(cycle_in(run->backtrace))
                                       : (struct sites){.count = 0}};
}

static struct trial measure_shape(struct oracle *base, const struct literal_nest *shape,
                                  unsigned long n, size_t below_peak) {
    struct program_oracle *oracle = (struct program_oracle *)base;
    struct run_request request = {n, oracle->limits, .backtrace = true, .needs_no_names = true};
    if (below_peak)
        end_stack_short_of_peak(&request, below_peak, oracle->reserve);
    if (n > DEEP_N)
        request.limits.seconds *= 8;
    struct execution_result result;
    struct observation run = run_shape(oracle, shape, request, &result);
    struct trial trial = trial_of(oracle, &run, &result);
    free((void *)result.backtrace);
    return trial;
}

static void on_all_cores(struct oracle *base, void (*task)(void *, size_t), void *context,
                         size_t count) {
    pool_run((struct pool_work){task, context, count, false},
             ((struct program_oracle *)base)->limits);
}

void program_oracle_open(struct program_oracle *oracle, const struct program *program,
                         struct limits limits, unsigned long most_runs) {
    *oracle = (struct program_oracle){.oracle = {accepts_shape, measure_shape, on_all_cores,
                                                 USUAL_DEEPEST_N, .most_runs = most_runs},
                                      .program = *program,
                                      .limits = limits,
                                      .environment = environment_for_programs()};
}

static struct record record_of_crash(const struct program_oracle *oracle,
                                     const struct sample *sample, const struct observation *run,
                                     struct cycle cycle) {
    struct record record = record_new(oracle->program.name, MEASURE_THRESHOLD, STATUS_OK);
    record.name.shape = shape_parse((struct shape_spelling){.sample = sample->name});
    record.stack_limit_bytes = oracle->limits.stack_bytes;
    record.cause = run->cause;
    record.threshold.boundary = BOUNDARY_EXACT;
    record.threshold.verdict = VERDICT_OVERFLOWS;
    record.threshold.limited_by = STATUS_OVERFLOW;
    record.threshold.runtime = program_details_of(run).runtime;
    record.threshold.cycle = cycle;
    record.threshold.process = program_details_of(run).process;
    return record;
}

const char *try_sample(struct program_oracle *oracle, struct sample *sample, struct record *crash) {
    struct literal_nest shape = nest_of_text(sample->text);
    struct execution_result result;
    oracle->oracle.runs++;
    struct observation run = run_shape(
        oracle, &shape, (struct run_request){1, oracle->limits, .backtrace = true}, &result);
    oracle->complains |= run.status == STATUS_OK && *result.report.printed.errors;
    sample->trial = trial_of(oracle, &run, &result);
    if (run.status == STATUS_OVERFLOW)
        *crash = record_of_crash(oracle, sample, &run,
                                 run.backtrace ? cycle_in(run.backtrace) : (struct cycle){0});
    else if (run.status != STATUS_OK)
        return permanent_text("%s%s%s", run.status == STATUS_REFUSED ? permanent_text("it exits with %d", result.report.exit_code) : status_names[run.status],
                            *result.report.printed.reason || run.status != STATUS_REFUSED ? ": " : "",
                            run.status == STATUS_REFUSED ? result.report.printed.reason : run.cause ?: "it did not finish");
    if (!result.has_read_input)
        oracle->problem = never_read_text(&oracle->program, &result.report);
    if (result.report.self_checking_runtime)
        oracle->oracle.deepest_n = result.report.self_checking_runtime->max_n;
    oracle->reserve = result.report.reserve ?: oracle->reserve;
    oracle->slowest_sample = fmax(oracle->slowest_sample, run.seconds);
    return NULL;
}

void try_damage(struct program_oracle *oracle, struct samples samples) {
    /* No one shape may take all the time. */
    oracle->limits.seconds = fmin(oracle->limits.seconds, 0.5 + 20 * oracle->slowest_sample);
    for (const struct sample *each = samples.items; each < samples.items + samples.count; each++) {
        struct bytes half = {each->text.data, each->text.length / 2};
        struct bytes rest = {half.data + half.length, each->text.length - half.length},
                     junk = {"@)\"]\xFF", 5};
        const struct literal_nest damaged[] = {{.parts = {half, [MIDDLE] = junk, [SUFFIX] = rest}},
                                               nest_of_text(half),
                                               {.parts = {junk, [MIDDLE] = rest}}};
        for (size_t i = 0; i < COUNT_OF(damaged) && each->trial.ending == ACCEPTED; i++) {
            oracle->oracle.accepts_anything = accepts(&oracle->oracle, &damaged[i], 1);
            if (!oracle->oracle.accepts_anything)
                return;
        }
    }
}
