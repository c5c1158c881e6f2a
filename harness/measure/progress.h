/* Says on stderr, every few seconds, how much of a `bench` is done and about how long is left. */
#ifndef RECBENCH_PROGRESS_H
#define RECBENCH_PROGRESS_H

#include <pthread.h>
#include <stdint.h>

/* Its work is in any unit, so long as equal amounts take about equally long. */
struct progress {
    pthread_mutex_t lock;
    int64_t start_ns, stage_start_ns, last_line_ns;
    const char *stage;
    double work, work_done;
    double later_seconds; /* a guess at the stages after this one */
};

struct progress progress_start(void);
void progress_begin_stage(struct progress *progress, const char *stage, double work,
                          double later_seconds);

/* From any thread. */
void progress_add(struct progress *progress, double work_done);

#endif
