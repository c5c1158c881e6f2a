/* The splits that wait to be tried. Each is run at SHALLOW_N, and if it is valid, at a large n. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SPLIT_QUEUE_H
#define RECBENCH_PROGRAM_EXPLORE_SPLIT_QUEUE_H

#include "program/explore/gather.h"
#include "program/explore/junctions.h"
#include "program/explore/schedule.h"
#include "program/explore/splits.h"

struct split_queue {
    struct gathered *gathered; /* gets what the splits show */
    struct schedule schedule;
    struct splits waiting;
    struct junctions junctions;
    struct kinds keyword_weights; /* see tied_keywords.h */
    struct kinds repeated_though_rejected;
    struct candidates simple; /* those that were valid, and have little syntax in their opens */
};

/* `generosity` is 1, or more to give up on a junction later. The sources must be in their final
 * tokens. The caller releases the queue with split_queue_free. */
struct split_queue split_queue_new(struct gathered *gathered, struct sources sources,
                                   size_t generosity);
void split_queue_free(struct split_queue *queue);

/* Splits that upset the balance of tied keywords in the same way count as having one junction, so
 * a few rejections rule them all out. This changes nothing if `imbalance` is 0. */
void label_imbalance(struct label *label, const struct source *source, size_t imbalance);

/* Adds a split, unless the schedule has no use for it. This sets the label's size. */
void offer_split(struct split_queue *queue, struct split split, struct label label);

/* Adds a split unless one of this kind has been added before, however that one ended. */
void offer_once(struct split_queue *queue, struct split split, uint64_t kind);

/* Tries the splits that are waiting, and counts those that the budget does not allow as untried. */
void try_waiting_splits(struct split_queue *queue);

/* A runtime that keeps its frames on the heap shows nothing until it overflows, and some hold far
 * more than DEEP_N frames. This tries the simplest of the valid splits at the oracle's deepest n.
 */
void try_simplest_at_deepest_n(struct split_queue *queue);

#endif
