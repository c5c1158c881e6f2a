#include "benchmark/worker/batch_sizes.h"

#include <math.h>
#include <stdbool.h>

/* The first batches in a process pay for new heap pages and empty caches. So every case runs one
 * before any case runs a second, and the second decides. */
enum { TRIAL_ROUNDS = 2 };

/* Two cases whose trial batches differ by less than this factor may really be equally fast. */
static const double SIMILAR_SPEED_RATIO = 1.5;

static int calls_to_fill_a_sample(double call_ns) {
    return (int)fmin(LARGEST_BATCH, ceil(SAMPLE_NS / call_ns));
}

static bool have_similar_speed(struct batch one, struct batch other) {
    double slower_ns = fmax(one.call_ns, other.call_ns);
    double faster_ns = fmin(one.call_ns, other.call_ns);
    return slower_ns < SIMILAR_SPEED_RATIO * faster_ns;
}

static void run_trial_round(struct batch *batches, size_t count, size_t first,
                            time_batch_fn *time_batch) {
    for (size_t turn = 0; turn < count; turn++) {
        size_t position = (first + turn) % count;
        struct batch *batch = &batches[position];
        int calls = calls_to_fill_a_sample(batch->call_ns);
        if (calls > 1)
            batch->call_ns = fmin(batch->call_ns, time_batch(position, calls));
    }
}

void choose_batch_sizes(struct batch *batches, size_t count, size_t first,
                        time_batch_fn *time_batch) {
    for (int round = 0; round < TRIAL_ROUNDS; round++)
        run_trial_round(batches, count, first, time_batch);

    const struct batch *reference = &batches[0];
    for (size_t i = 0; i < count; i++) {
        if (have_similar_speed(batches[i], *reference))
            batches[i].calls = calls_to_fill_a_sample(reference->call_ns);
        else
            batches[i].calls = calls_to_fill_a_sample(batches[i].call_ns);
    }
}
