/* A question is all that is asked of one subject's depth. One piece of code answers any list of
 * them, on all cores, and one that cannot be asked does not end the others. */
#ifndef RECBENCH_QUESTION_H
#define RECBENCH_QUESTION_H

#include "depth/search_bounds.h"
#include "benchmark/catalog.h"
#include "program/program.h"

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

    bool may_be_rejected; /* its shape may be invalid input, which then only must not overflow */
    enum { NAMES_SUBJECT, NAMES_SHAPE_TOO, NAMES_NOTHING } naming; /* in the lines of `unmet` */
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
};

struct questions {
    struct question *items;
    size_t count;
};

/* Whether all that a threshold shows is that the program rejects its shape from the start. */
bool is_merely_rejected(const struct record *record);

/* What a baseline keeps of a program's question, beside one of its answers. It has no folder yet.
 */
struct terms terms_of(const struct question *question, const struct record *answer);

/* The question that a stored record answers, to be asked in that folder. */
struct question question_of(const struct record *stored, const char *folder);

struct answer answer_question(const struct question *question);

/* In the order of the questions. The caller frees the list. */
struct answer *answer_questions(struct questions questions);

/* All their records and unmet expectations, with the first problem. */
struct answer joined_answers(const struct answer *answers, size_t count);

#endif
