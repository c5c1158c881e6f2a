#include "run/agreement.h"

#include "base/catalog.h"
#include "base/fail.h"
#include "run/isolate.h"
#include "run/run.h"

#include <string.h>

/* A witness only gives its value, so a small --stack should not silence it. */
enum { WITNESS_STACK_BYTES = 64 << 20 };

static struct testimony {
    const struct implementation *witness;
    unsigned long n;
    enum run_status status;
    uint64_t digest;
} * heard;
static size_t heard_count;

static struct testimony hear(const struct implementation *witness, unsigned long n,
                             struct limits limits) {
    for (size_t i = 0; i < heard_count; i++)
        if (heard[i].witness == witness &&
            (heard[i].n == n || (heard[i].status == RUN_TIMEOUT && heard[i].n < n)))
            return heard[i];
    if (limits.stack_bytes < WITNESS_STACK_BYTES)
        limits.stack_bytes = WITNESS_STACK_BYTES;
    struct job job = job_for(witness, n, limits);
    struct outcome outcome = isolate_run(&job);
    heard = resize(heard, heard_count + 1, sizeof *heard);
    heard[heard_count] = (struct testimony){witness, n, outcome.status, outcome.digest};
    return heard[heard_count++];
}

void agreement_check(const struct implementation *item, unsigned long n, struct limits limits,
                     struct outcome *outcome) {
    struct cases witnesses = cases_where(catalog_cases(), item->function, NULL, item->build);
    int lead = 1;
    const char *dissenter = NULL;
    for (size_t i = 0; i < witnesses.count; i++) {
        const struct implementation *witness = witnesses.items[i];
        if (witness->unavailable || strcmp(witness->strategy, item->strategy) == 0 ||
            n > case_reach(witness))
            continue;
        struct testimony testimony = hear(witness, n, limits);
        if (testimony.status != RUN_OK)
            continue;
        bool agrees = testimony.digest == outcome->digest;
        lead += agrees ? 1 : -1;
        if (!agrees)
            dissenter = witness->strategy;
    }
    cases_free(&witnesses);
    if (lead <= 0) {
        outcome->status = RUN_WRONG_VALUE;
        snprintf(outcome->cause, sizeof outcome->cause, "disagrees with %s", dissenter);
    }
}
