/* A simulated program, as the oracle of a search for shapes. A test supplies a function that reads
 * one input, and that says when a real parser would call itself. */
#ifndef RECBENCH_SIMULATED_PROGRAM_H
#define RECBENCH_SIMULATED_PROGRAM_H

#include "program/explore/find_shapes.h"

enum { AMPLE_RUNS = 20000 };

struct simulated_program;

/* Returns whether the input is valid. A NUL follows it. */
typedef bool input_reader(struct simulated_program *program, struct bytes input);

struct simulated_program {
    struct oracle oracle; /* first, so that a pointer to it is a pointer to the whole */
    input_reader *read;
    size_t stack_frames;
    unsigned long least_slow_n; /* if this is set, a run from this n on needs FULL_TIME_LIMIT */
    unsigned long runs_made;    /* with those that are outside the oracle's budget */

    /* The state of one run. A reader may set `trial.has_gone_wrong`. */
    size_t *call_sites;
    size_t depth, greatest_depth, overflow_depth;
    struct trial trial;
};

/* The `for_each` of every simulated oracle. The search must not rely on the order of its tasks. */
void perform_in_reverse(struct oracle *oracle, oracle_task *task, void *context, size_t count);

/* If the test sets `oracle.accepts_anything`, the program says nothing of invalid input. */
struct simulated_program simulated_program(input_reader *read, size_t stack_frames);

/* The first and the last of these return false if the stack overflows. */
bool push_frame(struct simulated_program *program, size_t call_site);
void pop_frame(struct simulated_program *program);
bool recurse(struct simulated_program *program, size_t call_site, size_t levels);

/* Runs the program on a text, which the sample borrows. */
struct sample sample_of_bytes(struct simulated_program *program, struct bytes text);
struct sample sample_of(struct simulated_program *program, const char *text);

/* Makes a whole search. The caller frees `items`. */
struct recursions shapes_in(struct simulated_program *program, struct samples samples);

/* Returns a recursion that has this depth and this call site, or NULL. */
const struct recursion *recursion_through(struct recursions found, size_t call_site,
                                          enum depth depth);

#endif
