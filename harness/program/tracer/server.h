/* A tracer's process that makes one run after another. To fork recbench for each run would cost as
 * much as a small program's whole run.
 *
 * The process also creates a temporary folder, and removes it when it ends. It ends when recbench
 * does, even by SIGKILL, so the folder is never left behind.
 *
 * The two processes take turns with the memory that they share. Each ends its turn by sending one
 * byte on their socket, and the server has the first turn. */
#ifndef RECBENCH_PROGRAM_TRACER_SERVER_H
#define RECBENCH_PROGRAM_TRACER_SERVER_H

#include "program/tracer/launch_copy.h"

/* One run. The server opens the descriptors itself, since it cannot use recbench's. */
struct server_request {
    struct launch launch;
    const char *folder;       /* where the program runs, or NULL for recbench's own folder */
    const char *input_file;   /* the file to be its stdin, or NULL to keep the launch's `input` */
    const char *watched_file; /* a file whose opening or reading is to be noticed, or NULL */
};

struct server_memory {
    /* recbench sets these. The request points only into this struct. */
    pid_t owner;
    struct server_request request;

    /* The server sets these. After its first turn, either the report has a `problem`, or the
     * `temporary_folder` has its absolute path. */
    char temporary_folder[PATH_MAX];
    struct tracer_report report;
    bool has_read_watched_file;
    struct backtrace backtrace;

    struct launch_store store;
};

/* The work of the server, in the form that serving_child_start calls. */
void serve_runs(int socket, void *server_memory);

/* Either process calls this to end its turn, and to wait for its next one. Both return false if the
 * other process has gone. */
bool end_turn_on(int socket);
bool wait_for_turn_on(int socket);

#endif
