#include "program/explore/oracle.h"

bool accepts(struct oracle *oracle, const struct literal_nest *shape, unsigned long n) {
    oracle->runs++;
    return oracle->accepts(oracle, shape, n);
}

struct trial measure(struct oracle *oracle, const struct literal_nest *shape, unsigned long n,
                     size_t below_peak) {
    oracle->runs++;
    return oracle->measure(oracle, shape, n, below_peak);
}

struct batch {
    void (*task)(void *context, size_t position);
    void *context;
    size_t first;
};

static void do_task(void *given_batch, size_t position) {
    const struct batch *batch = given_batch;
    batch->task(batch->context, batch->first + position);
}

size_t within_budget(struct oracle *oracle, void (*task)(void *context, size_t position),
                     void *context, size_t count, unsigned long runs_each) {
    struct batch batch = {task, context, 0};
    while (batch.first < count && oracle->runs + runs_each <= oracle->most_runs) {
        size_t affordable = (oracle->most_runs - oracle->runs) / runs_each,
               left = count - batch.first;
        size_t size = affordable < left ? affordable : left;
        oracle->for_each(oracle, do_task, &batch, size);
        batch.first += size;
    }
    return batch.first;
}

bool sites_contain(const struct sites *sites, uint64_t site) {
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i] == site)
            return true;
    return false;
}

bool sites_overlap(const struct sites *a, const struct sites *b) {
    for (size_t i = 0; i < a->count; i++)
        if (sites_contain(b, a->items[i]))
            return true;
    return !a->count && !b->count;
}
