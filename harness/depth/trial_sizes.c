#include "depth/trial_sizes.h"

#include "base/note.h"
#include "depth/select_runs.h"

/* Code may recurse for only some n. So the trial sizes from 140 to 532,836 leave every remainder by
 * every number up to 16. */
static const unsigned long trial_sizes[] = {
    0,     1,     2,      4,      8,      15,     24,      45,      86,     140,
    211,   377,   566,    903,    1584,   2749,   5121,    8530,    13883,  25962,
    50197, 88408, 156495, 283214, 532836, 625003, 1250002, 2500003, 5000004};

unsigned long trial_size_above(unsigned long n) {
    for (size_t i = 0; i < COUNT_OF(trial_sizes); i++)
        if (trial_sizes[i] > n)
            return trial_sizes[i];
    unsigned long size = trial_sizes[COUNT_OF(trial_sizes) - 1];
    while (size <= n && size <= LARGEST_N / 2)
        size = 2 * size - (size % 2 == 0);
    return size > n ? size : n < LARGEST_N ? LARGEST_N : NONE;
}

unsigned long next_trial_size(struct observations runs, unsigned long first_n, unsigned long top) {
    unsigned long n = first_n;
    while (n < top && was_tried(runs, n))
        n = n + 1 == top ? top : top / 2 <= n && n > 1 ? top - 1 : trial_size_above(n);
    return was_tried(runs, n) ? NONE : n;
}
