/* What an exploration found. Each of its steps fills in a part. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_RESULT_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_RESULT_H

#include "program/count/count_result.h"
#include "program/program_query.h"
#include "results/document.h"

/* The caller owns the arrays. The shapes may borrow the samples' texts. */
struct exploration {
    const char *problem;             /* why the exploration failed, or NULL */
    struct program_queries queries;  /* one for each shape that is listed, the overflows first */
    struct answer *answers;          /* one for each query */
    struct program_queries unlisted; /* the shapes that the program merely rejects */
    /* The records of samples that crash the program, or overflow with no shape to stand for them.
     */
    struct records crashes;
    size_t highest_sample_peak; /* the most stack that the program took for a sample it accepts */
    struct explored basis;      /* how many samples and runs the search rests on */
    bool notices_damage;        /* the program rejected some damage to a sample */
    struct count_result count;  /* of the recursions that the samples show */
};

#endif
