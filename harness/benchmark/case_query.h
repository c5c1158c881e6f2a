/* Answers queries about the depth of cases. */
#ifndef RECBENCH_BENCHMARK_CASE_QUERY_H
#define RECBENCH_BENCHMARK_CASE_QUERY_H

#include "benchmark/catalog.h"
#include "depth/answer.h"

struct case_query {
    const struct catalog *catalog;
    const struct built_case *item;
    struct query query;
};

struct case_queries {
    struct case_query *items;
    size_t count;
};

struct answer answer_case_query(const struct catalog *catalog, const struct built_case *item,
                                const struct query *query);

/* Uses all cores. The answers are in the order of the queries, and the caller frees the array. */
struct answer *answer_case_queries(struct case_queries queries);

#endif
