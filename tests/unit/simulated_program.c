/* Keeps a simulated program's stack, and turns each of its runs into a trial. */
#include "simulated_program.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_BYTES = 4000,
    FRAME_BYTES = 64,
    /* The innermost frames may come from the middle of the input, so a cycle leaves them out. */
    INNERMOST_FRAMES = 3,
};

/* The cycle is taken from the innermost third of the stack, well clear of the input's prefix. */
static void record_overflow(struct simulated_program *program) {
    program->trial.ending = OVERFLOWED;
    for (size_t i = program->depth * 2 / 3; i + INNERMOST_FRAMES < program->depth; i++)
        sites_add(&program->trial.cycle, program->call_sites[i]);
}

bool push_frame(struct simulated_program *program, size_t call_site) {
    if (program->depth == program->overflow_depth) {
        record_overflow(program);
        return false;
    }
    program->call_sites[program->depth] = call_site;
    program->depth++;
    if (program->depth > program->greatest_depth)
        program->greatest_depth = program->depth;
    return true;
}

void pop_frame(struct simulated_program *program) {
    program->depth--;
}

bool recurse(struct simulated_program *program, size_t call_site, size_t levels) {
    size_t depth = program->depth;
    for (size_t level = 0; level < levels; level++)
        if (!push_frame(program, call_site))
            return false;
    program->depth = depth;
    return true;
}

/* The caller frees `data`. */
static struct bytes input_text(const struct simulated_program *program, struct input input,
                               unsigned long n) {
    /* A longer input would end in the same way, and only slow the test. */
    if (n > 2 * program->stack_frames)
        n = 2 * program->stack_frames;
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    shape_write(input.shape, n, stream);
    fclose(stream);
    return text;
}

static struct trial run(struct oracle *oracle, struct input input, struct trial_request request) {
    struct simulated_program *program = (struct simulated_program *)oracle;
    program->runs_made++;
    program->call_sites = resize(NULL, program->stack_frames, sizeof *program->call_sites);
    program->depth = 0;
    program->greatest_depth = 0;
    program->overflow_depth = program->stack_frames;
    if (request.below_peak > 0)
        program->overflow_depth = (request.below_peak - START_BYTES) / FRAME_BYTES - 1;

    program->trial = (struct trial){.ending = REJECTED};
    struct bytes text = input_text(program, input, request.n);
    bool is_valid = program->read(program, text);
    if (program->trial.ending != OVERFLOWED && (is_valid || oracle->accepts_anything))
        program->trial.ending = ACCEPTED;
    program->trial.peak = START_BYTES + FRAME_BYTES * program->greatest_depth;
    bool is_slow = program->least_slow_n > 0 && request.n >= program->least_slow_n;
    /* Input that is rejected before any recursion takes no time. */
    if (is_slow && request.patience != FULL_TIME_LIMIT && program->greatest_depth > 0)
        program->trial = (struct trial){.ending = UNFINISHED};
    free(text.data);
    free(program->call_sites);
    return program->trial;
}

static bool is_accepted(struct oracle *oracle, struct input input, unsigned long n) {
    return run(oracle, input, (struct trial_request){.n = n}).ending == ACCEPTED;
}

void perform_in_reverse(struct oracle *oracle, oracle_task *task, void *context, size_t count) {
    (void)oracle;
    for (size_t left = count; left > 0; left--)
        task(context, left - 1);
}

struct simulated_program simulated_program(input_reader *read, size_t stack_frames) {
    struct oracle oracle = {.accepts = is_accepted,
                            .measure = run,
                            .for_each = perform_in_reverse,
                            .stack_bytes = START_BYTES + FRAME_BYTES * stack_frames,
                            .deepest_n = DEEP_N,
                            .most_runs = AMPLE_RUNS};
    return (struct simulated_program){.oracle = oracle, .read = read, .stack_frames = stack_frames};
}

struct sample sample_of_bytes(struct simulated_program *program, struct bytes text) {
    struct sample sample = {.text = text};
    struct literal_nest nest = nest_of_text(text);
    struct input input = {shape_of_nest(&nest), &sample};
    sample.trial = run(&program->oracle, input, (struct trial_request){.n = 1});
    return sample;
}

struct sample sample_of(struct simulated_program *program, const char *text) {
    return sample_of_bytes(program, (struct bytes){(char *)text, strlen(text)});
}

struct recursions shapes_in(struct simulated_program *program, struct samples samples) {
    struct shape_search *search = search_samples(&program->oracle, samples);
    struct recursions found = distinct_recursions(search);
    shape_search_free(search);
    return found;
}

const struct recursion *recursion_through(struct recursions found, size_t call_site,
                                          enum depth depth) {
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].depth == depth && sites_contain(&found.items[i].cycle, call_site))
            return &found.items[i];
    return NULL;
}
