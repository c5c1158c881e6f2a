/* From a program's samples to a verdict for each shape. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H

#include "program/explore/find_shapes.h"
#include "program/program_query.h"
#include "results/document.h"

struct exploration {
    const char *problem;            /* why nothing could be explored, or NULL */
    struct program_queries queries; /* one for each shape that is listed, the overflows first */
    struct answer *answers;
    struct records crashes; /* of samples that overflow, and for which no shape was found */
    struct explored basis;
    bool notices_damage; /* it rejected some damage to a sample */
};

/* `asked` has all but the shape. Samples that are of no use are skipped with a note. */
struct exploration explore_program(struct program_query asked, struct samples samples,
                                   unsigned long most_runs);

#endif
