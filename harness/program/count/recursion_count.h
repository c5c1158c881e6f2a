/* Checks that every recursion which a program shows on its samples has been tested by some shape.
 * "Counting recursion" in docs/checker/reference.md gives the method.
 *
 *     struct recursion_count count = count_samples(&request);
 *     account_for_shapes(&count, shapes, BY_CALL_SITE);      // as often as there are new shapes
 *     add_result_of_count(&count, &asked, &result);          // in count_result.h
 *     recursion_count_free(&count);
 */
#ifndef RECBENCH_PROGRAM_COUNT_RECURSION_COUNT_H
#define RECBENCH_PROGRAM_COUNT_RECURSION_COUNT_H

#include "program/count/counted_run.h"
#include "program/count/modules.h"
#include "program/count/seen_recursions.h"

struct counted_sample {
    const char *name;
    struct program program; /* with the sample as its input */
};

/* It only borrows what it points to. There must be at least one sample. */
struct count_request {
    struct {
        struct counted_sample *items;
        size_t count;
    } samples;
    struct limits limits;
    struct names bounded; /* the patterns of --bounded */
};

struct recursion_count {
    struct counter *counter;
    struct limits limits;
    struct modules modules;
    struct seen_recursions seen;
    size_t counted_samples;
    double slowest_sample_seconds;
    const char *problem;   /* why some sample could not be counted, or NULL */
    struct names left_out; /* a phrase for each program that cannot be counted */
};

/* Runs the samples and an empty input under Callgrind, side by side. */
struct recursion_count count_samples(const struct count_request *request);
void recursion_count_free(struct recursion_count *count);

struct counted_shape {
    struct program program;  /* with the shape as its input */
    unsigned long largest_n; /* the largest n that the program is known to accept, or NONE */
    /* account_for_shapes sets this to the functions that no shape had deepened before this one. The
     * list is permanent. */
    struct names deepened;
};

struct counted_shapes {
    struct counted_shape *items;
    size_t count;
    /* For shapes that have no verdict yet, or NULL. It is called for each that would deepen another
     * function, and returns whether the shape now has a verdict. If not, the shape accounts for
     * nothing. */
    bool (*give_verdict)(void *context, const struct program *program);
    void *context;
};

/* Runs the shapes under Callgrind in their order, until nothing is left to account for. Without
 * `give_verdict`, the caller must give a verdict to each shape that turns out to have `deepened` a
 * function. */
void account_for_shapes(struct recursion_count *count, struct counted_shapes shapes,
                        enum account account);

/* Whether some function that recursed in the sample has not been deepened by any shape so far. */
bool shows_untested_recursion(const struct recursion_count *count, const char *sample);

#endif
