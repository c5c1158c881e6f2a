/* Lists the trial sizes, and finds the first that a set of runs lacks. */
#include "depth/trial_sizes.h"

#include "base/note.h"
#include "depth/select_runs.h"

/* The sizes are chosen so that code which recurses for only some n, such as odd n, is still caught.
 * For every divisor up to 16, those from 140 to 532,836 include one with each remainder. */
static const unsigned long trial_sizes[] = {
    0,     1,     2,      4,      8,      15,     24,      45,      86,     140,
    211,   377,   566,    903,    1584,   2749,   5121,    8530,    13883,  25962,
    50197, 88408, 156495, 283214, 532836, 625003, 1250002, 2500003, 5000004};

/* Past the table the sizes double, and are odd and even by turns. */
static unsigned long doubled_with_other_parity(unsigned long size) {
    bool is_even = size % 2 == 0;
    return is_even ? 2 * size - 1 : 2 * size;
}

unsigned long trial_size_above(unsigned long n) {
    for (size_t i = 0; i < COUNT_OF(trial_sizes); i++)
        if (trial_sizes[i] > n)
            return trial_sizes[i];
    unsigned long size = trial_sizes[COUNT_OF(trial_sizes) - 1];
    while (size <= LARGEST_N / 2) {
        size = doubled_with_other_parity(size);
        if (size > n)
            return size;
    }
    return n < LARGEST_N ? LARGEST_N : NONE;
}

/* The size that follows n on the way to `top`. */
static unsigned long size_after(unsigned long n, unsigned long top) {
    if (n + 1 == top)
        return top;
    bool is_halfway = n > 1 && n >= top / 2;
    return is_halfway ? top - 1 : trial_size_above(n);
}

unsigned long next_trial_size(struct observations runs, unsigned long first_n, unsigned long top) {
    unsigned long n = first_n;
    while (n < top && was_tried(runs, n))
        n = size_after(n, top);
    return was_tried(runs, n) ? NONE : n;
}
