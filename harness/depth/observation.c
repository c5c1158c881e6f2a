/* Starts a record from the run that it reports. */
#include "depth/observation.h"

struct record record_of_run(struct case_name name, enum measure measure,
                            const struct observation *run) {
    struct record record = record_new(name, measure, run->status);
    record.n = run->n;
    record.cause = run->cause;
    record.problem = run->problem;
    return record;
}
