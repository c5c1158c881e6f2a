/* Every run that has been made of one subject, so that no measure pays for a run twice, and so that
 * each can be checked against what the others saw. */
#ifndef RECBENCH_LOGBOOK_H
#define RECBENCH_LOGBOOK_H

#include "depth/subject.h"

struct logbook {
    struct subject *subject;
    struct limits limits;
    struct evidence ordinary;          /* on any stack */
    struct evidence steady;            /* with an allocator of constant depth */
    bool always_scans, always_damages; /* see depth/confirmation.h */
    const char *problem;               /* why a run could not be made, once that has happened */
};

struct logbook logbook_open(struct subject *subject, struct limits limits);

/* Closes the subject too. */
void logbook_close(struct logbook *book);

/* Makes a new run unless an earlier one stands for it. The probe needs only its n, its stack and
 * its flags.
 */
struct observation logbook_run(struct logbook *book, struct probe probe);

/* Always makes a new run. */
struct observation logbook_repeat(struct logbook *book, struct probe probe);

/* The stack on which growth is measured: a class must not depend on a small --stack. */
size_t roomy_stack(const struct logbook *book);

static inline struct probe probe_at(unsigned long n, size_t stack_bytes) {
    return (struct probe){n, .limits.stack_bytes = stack_bytes};
}

#endif
