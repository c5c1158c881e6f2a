/* Answers a query about one subject, whatever kind of subject that is. */
#ifndef RECBENCH_DEPTH_ANSWER_H
#define RECBENCH_DEPTH_ANSWER_H

#include "depth/query.h"
#include "depth/subject.h"

/* An n that overflows on every run, even without recbench. */
struct reliable_overflow {
    unsigned long n;    /* NONE if none was found */
    size_t stack_bytes; /* the smallest stack that overflowed, or 0 */
};

/* Its owner frees the items of `records` and of `unmet`. */
struct answer {
    const char *problem; /* why the query could not be answered, or NULL */
    struct records records;
    struct names unmet; /* a line for each expectation that failed */
    struct reliable_overflow overflow;
};

/* The subject must be open, and it stays open. */
struct answer answer_query(struct subject *subject, const struct query *query);

/* All their records and unmet expectations, with the first problem. */
struct answer joined_answers(const struct answer *answers, size_t count);

/* Whether all that a threshold shows is that the program rejects its shape from the start. */
bool is_merely_rejected(const struct record *record);

#endif
