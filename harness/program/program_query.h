/* Answers queries about programs. A query that cannot be answered does not end the others. */
#ifndef RECBENCH_PROGRAM_PROGRAM_QUERY_H
#define RECBENCH_PROGRAM_PROGRAM_QUERY_H

#include "depth/answer.h"
#include "program/program.h"

struct program_query {
    struct program program;
    struct query query;
};

struct program_queries {
    struct program_query *items;
    size_t count;
};

/* If the program cannot be measured, the answer has a problem and no records. */
struct answer answer_program_query(const struct program *program, const struct query *query);

/* Answers the queries side by side, on all cores. The answers are in the order of the queries, and
 * the caller frees the array. */
struct answer *answer_program_queries(struct program_queries queries);

#endif
