/* Counts the runs that the search makes, and keeps them within the budget. */
#include "program/explore/oracle.h"

bool accepts(struct oracle *oracle, struct input input, unsigned long n) {
    oracle->runs++;
    return oracle->accepts(oracle, input, n);
}

struct trial measure(struct oracle *oracle, struct input input, struct trial_request request) {
    oracle->runs++;
    return oracle->measure(oracle, input, request);
}

bool has_runs_left(const struct oracle *oracle) {
    return oracle->runs < oracle->most_runs;
}

struct batch {
    struct oracle_tasks tasks;
    size_t done; /* by earlier batches */
};

static void perform_in_batch(void *context, size_t position) {
    const struct batch *batch = context;
    batch->tasks.perform(batch->tasks.context, batch->done + position);
}

/* A batch has only as many tasks as the budget could pay for if each made all the runs that it may.
 * Most make fewer, and what they leave pays for the next batch. */
size_t perform_within_budget(struct oracle *oracle, struct oracle_tasks tasks) {
    struct batch batch = {.tasks = tasks};
    while (batch.done < tasks.count && oracle->runs + tasks.most_runs_each <= oracle->most_runs) {
        size_t affordable = (oracle->most_runs - oracle->runs) / tasks.most_runs_each;
        size_t left = tasks.count - batch.done;
        size_t size = affordable < left ? affordable : left;
        oracle->for_each(oracle, perform_in_batch, &batch, size);
        batch.done += size;
    }
    return batch.done;
}
