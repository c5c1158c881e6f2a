#include "run/run.h"

#include "base/catalog.h"
#include "base/fail.h"
#include "run/agreement.h"
#include "run/isolate.h"

#include <sys/stat.h>

struct job job_for(const struct implementation *item, unsigned long n, struct limits limits) {
    return (struct job){.n = n, .limits = limits, .case_count = 1, .case_ids = {item->id}};
}

static char *read_output(size_t *length) {
    FILE *stream = isolate_output();
    struct stat facts = {0};
    fstat(fileno(stream), &facts);
    char *output = resize(NULL, (size_t)facts.st_size + 1, 1);
    *length = fread(output, 1, (size_t)facts.st_size, stream);
    output[*length] = '\0';
    fclose(stream);
    return output;
}

struct outcome run_with_output(struct job job, char **output, size_t *length) {
    struct outcome outcome = isolate_run(&job);
    while (outcome.status == RUN_OK && outcome.paint_too_thin) {
        job.painted_bytes = outcome.peak_stack;
        outcome = isolate_run(&job);
    }
    if (output)
        *output = read_output(length);
    const struct implementation *item = catalog_by_id(job.case_ids[0]);
    if (outcome.status == RUN_OK && job.kind == JOB_CALL &&
        !catalog_function(item->function)->reference)
        agreement_check(item, job.n, job.limits, &outcome);
    return outcome;
}

struct outcome run_checked(struct job job) {
    return run_with_output(job, NULL, NULL);
}
