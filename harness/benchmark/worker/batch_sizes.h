/* Chooses how many calls of each case make up one sample.
 *
 * Every sample pays a fixed cost, for reading the clock and for entering and leaving the loop, and
 * that cost is divided among its calls. So a case with a smaller batch looks slower: by several
 * tenths of a percent, if its batch is a third smaller. This module gives all cases samples of
 * about the same length, and gives a case that is about as fast as the reference strategy exactly
 * the same batch. It reads no clock itself, so it is tested on simulated cases. */
#ifndef RECBENCH_BENCHMARK_WORKER_BATCH_SIZES_H
#define RECBENCH_BENCHMARK_WORKER_BATCH_SIZES_H

#include <stddef.h>

enum {
    /* A sample is long compared with the clock's own cost, and short compared with a time slice. */
    SAMPLE_NS = 25000,
    LARGEST_BATCH = 2048,
};

struct batch {
    int calls;
    double call_ns; /* the shortest time per call that has been seen */
};

/* Times a batch of the case at `position`, and returns its time per call. */
typedef double time_batch_fn(size_t position, int calls);

/* Sets `calls` in each of the batches, the first of which is the reference strategy's. On entry
 * each `call_ns` holds the time of a single call. The cases are timed in turn, starting with the
 * one at position `first`. */
void choose_batch_sizes(struct batch *batches, size_t count, size_t first,
                        time_batch_fn *time_batch);

#endif
