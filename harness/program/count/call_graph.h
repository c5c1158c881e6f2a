/* Finds the cycles among the calls of a profile. Here a cycle is all the functions that can reach
 * each other through calls, which graph theory calls a strongly connected component. */
#ifndef RECBENCH_PROGRAM_COUNT_CALL_GRAPH_H
#define RECBENCH_PROGRAM_COUNT_CALL_GRAPH_H

#include "program/count/profile.h"

enum { NO_CYCLE = 0 };

/* Both arrays have an item for each symbol's id. Release it with call_graph_free. */
struct call_graph {
    struct profile profile; /* borrowed */
    size_t symbol_count;
    bool *is_left_out; /* the owner sets these before it looks for cycles */
    size_t *cycles;    /* the number of each symbol's cycle, once that has been found */
    size_t cycle_count;
};

struct call_graph call_graph_of(struct profile profile, size_t symbol_count);
void call_graph_free(struct call_graph *graph);

/* Returns the number of the symbol's cycle, from 1. Returns NO_CYCLE if it is in none, or in one
 * that is made of jumps alone: a chain of tail calls takes no stack, however long it is. */
size_t find_cycle(struct call_graph *graph, const struct symbol *symbol);

/* Returns the number of the cycle that holds both ends of the call, or NO_CYCLE. Only the cycles
 * that find_cycle has returned are known. */
size_t cycle_of_call(const struct call_graph *graph, const struct call *call);

#endif
