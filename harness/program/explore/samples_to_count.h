/* Chooses the samples whose recursions are counted. Callgrind takes minutes on thousands.
 *
 * Every sample that adds a construct is chosen. That is not enough, since what a sample means can
 * decide whether it recurses: `a = ${b}` does only if b is defined. So some of the others are
 * chosen too, and in a small folder all are. Where a safe verdict is expected, the caller asks
 * for all of them. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SAMPLES_TO_COUNT_H
#define RECBENCH_PROGRAM_EXPLORE_SAMPLES_TO_COUNT_H

#include "program/explore/find_shapes.h"

struct chosen_samples {
    struct samples samples; /* in their given order. The caller frees `items` */
    size_t left_out;        /* how many that the program accepts were not chosen */
};

/* Only samples that the program accepts are chosen. Of those that add no construct, it takes at
 * most `most_others`: first those whose peak stack no chosen sample has, since they went down some
 * other path, and then the longest. */
struct chosen_samples choose_samples_to_count(struct samples samples, size_t most_others);

#endif
