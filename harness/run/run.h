/* The one way to run a case. `eval`, `stack`, `growth` and `threshold` all come through here, so
 * they agree to the last n. */
#ifndef RECBENCH_RUN_H
#define RECBENCH_RUN_H

#include "impl.h"
#include "run/job.h"

/* Enough paint for a shallow run. A deeper one is repeated with more. */
enum { USUAL_PAINT_BYTES = 32 * 1024 };

/* A job that calls the case once. */
struct job job_for(const struct implementation *item, unsigned long n, struct limits limits);

/* The value is checked against the reference or, without one, against the other strategies.
 * If the job asks for paint, the peak is exact. */
struct outcome run_checked(struct job job);

/* The same, and its output, which the caller frees. */
struct outcome run_with_output(struct job job, char **output, size_t *length);

#endif
