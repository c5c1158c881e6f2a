/* Decides which cases each process of a timing runs, and collects what the processes measured. It
 * starts no process and reads no clock, so it is tested on simulated processes. */
#ifndef RECBENCH_BENCHMARK_TIMING_SCHEDULE_H
#define RECBENCH_BENCHMARK_TIMING_SCHEDULE_H

#include "benchmark/catalog.h"
#include "benchmark/timing/statistics.h"

/* Every case runs in at least the fewest processes, and a noisy one in up to the most. The
 * reference strategy runs in every process, so it may run in more than the most. */
enum { FEWEST_PROCESSES = 8, MOST_PROCESSES = 48 };

/* A case in a timing, and all that is known about it so far. */
struct timed_case {
    const struct built_case *item;
    uint64_t digest; /* of its value, which has been checked */
    struct record record;
    struct process_times times;
};

/* All the cases that are timed against each other. It is a list for APPEND. */
struct timed_group {
    struct timed_case *items;
    size_t count;
    struct timed_case *reference; /* one of the items, or NULL if it is not among them */
};

/* The cases that one process runs. They point into a group. */
struct timed_cases {
    struct timed_case **items;
    size_t count;
};

/* Returns whether the case can be compared with the reference strategy. It cannot if that one has
 * failed, or if either of the two remembers its answer between calls. */
bool has_ratio(const struct timed_group *group, const struct timed_case *timed);

/* Returns the cases for the next process, with the reference strategy first. The list is empty
 * when the timing is finished. A noisy case gets more processes only while `has_spare_time`. The
 * caller frees the list's items. */
struct timed_cases next_cases(const struct timed_group *group, double fastest_probe_ns,
                              bool has_spare_time);

/* Adds the rounds of one process to the times of the cases that it ran. */
void add_rounds(struct timed_cases cases, struct rounds rounds);

/* Frees the group's items and their times. */
void timed_group_free(struct timed_group *group);

#endif
