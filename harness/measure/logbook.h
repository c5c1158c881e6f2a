/* Every run that has been made of one subject, so that no measure pays for a run twice, and so that
 * each can be checked against what the others saw. */
#ifndef RECBENCH_LOGBOOK_H
#define RECBENCH_LOGBOOK_H

#include "analysis/goal.h"
#include "model/subject.h"

struct logbook {
    struct subject *subject;
    struct limits limits;
    struct evidence ordinary; /* on any stack */
    struct evidence close_up; /* see analysis/growth.h */
};

struct logbook logbook_open(struct subject *subject, struct limits limits);

/* Closes the subject too. */
void logbook_close(struct logbook *book);

/* An ordinary run. If a run has already timed out at this n or below, it returns that one. */
struct observation logbook_run(struct logbook *book, unsigned long n, size_t stack_bytes);

/* Always makes a new run. The probe needs only its n, its stack and its flags. */
struct observation logbook_probe(struct logbook *book, struct probe probe);

/* The stack on which growth is measured: a class must not depend on a small --stack. */
size_t roomy_stack(const struct logbook *book);

/* Makes the runs of the close-up that have not been made yet. */
void take_close_up(struct logbook *book, const struct goal *goal, const struct request *request,
                   bool longer);

/* For an exponential subject, at an n that it could never finish: it overflows on its first way
 * down, or not at all. */
struct observation run_first_descent(struct logbook *book, unsigned long n, size_t stack_bytes,
                                     bool ignores_clock);

#endif
