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

/* Whoever receives an answer frees the `items` of `records` and of `unmet`. Its texts are
 * permanent. */
struct answer {
    const char *problem; /* why the query could not be answered, or NULL */
    struct records records;
    struct names unmet; /* a line for each expectation that failed */
    struct reliable_overflow overflow;
};

/* The subject must be open, and it stays open. */
struct answer answer_query(struct subject *subject, const struct query *query);

/* Returns a new answer with all the records and unmet expectations of the given ones, the first
 * problem among them, and the overflow of the first answer. The given answers are left as they are.
 */
struct answer joined_answers(const struct answer *answers, size_t count);

/* Whether a threshold shows only that the program rejects its shape from the smallest n on. The
 * search must have reached its largest n with no overflow and no crash. */
bool is_merely_rejected(const struct record *record);

#endif
