/* The whole of `recbench explore`, from a program's samples to a verdict for each shape. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H

#include "program/explore/find_shapes.h"
#include "program/program_query.h"
#include "results/document.h"

/* The caller owns the three arrays. The shapes may borrow the samples' texts. */
struct exploration {
    const char *problem;            /* why the exploration failed, or NULL */
    struct program_queries queries; /* one for each shape that is listed, the overflows first */
    struct answer *answers;         /* one for each query */
    struct records crashes;         /* of samples that overflow, and for which no shape was found */
    struct explored basis;          /* how many samples and runs the search rests on */
    bool notices_damage;            /* the program rejected some damage to a sample */
};

/* `asked` is the query to answer for each shape, so its program has no input yet. Samples that are
 * of no use are skipped with a note. `most_runs` bounds the search for shapes, but not the runs
 * that give them their verdicts. */
struct exploration explore_program(struct program_query asked, struct samples samples,
                                   unsigned long most_runs);

#endif
