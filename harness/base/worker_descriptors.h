/* The file descriptors that a worker finds open when it starts. */
#ifndef RECBENCH_BASE_WORKER_DESCRIPTORS_H
#define RECBENCH_BASE_WORKER_DESCRIPTORS_H

enum {
    WORKER_SOCKET = 3, /* for jobs and their outcomes */
    WORKER_FILE = 4,   /* for longer data, in either direction */
};

#endif
