/* A question is all that is asked of one subject's depth. One piece of code answers any list of
 * them, on all cores, and one that cannot be asked does not end the others. */
#ifndef RECBENCH_QUESTION_H
#define RECBENCH_QUESTION_H

#include "analysis/goal.h"
#include "subject/catalog.h"
#include "subject/program.h"

struct question {
    enum subject_kind kind;
    const struct catalog *catalog; /* these two for a case, ... */
    const struct built_case *item;
    struct program program; /* ... and this for any other kind */

    struct limits limits;
    struct request request;
    struct sizes sizes;  /* the n at which to measure its stack */
    struct sizes stacks; /* on which to find a threshold, ascending */
    bool asks_growth;

    bool names_its_shape; /* in messages, since it is one of several */
    bool expects_safe;
    size_t max_stack;                  /* the highest peak to allow, or 0 for any */
    enum growth_class expected_growth; /* the fastest to allow, or none */
    bool wants_sure_overflow;          /* for an input that is to be saved */
};

struct sure_overflow {
    unsigned long n;    /* NONE if none was found */
    size_t stack_bytes; /* the smallest that overflowed, or 0 */
};

struct answer {
    const char *problem; /* why it could not be asked, or NULL */
    struct records records;
    struct names unmet; /* a line for each expectation that failed */
    struct sure_overflow sure;
    bool was_rejected; /* the problem is that it rejects n = 1, and does not overflow either */
};

struct questions {
    struct question *items;
    size_t count;
};

struct answer answer_question(const struct question *question);

/* In the order of the questions. The caller frees the list. */
struct answer *answer_questions(struct questions questions);

/* All their records and unmet expectations, with the first problem. */
struct answer joined_answers(const struct answer *answers, size_t count);

#endif
