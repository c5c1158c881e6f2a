/* Starts other processes from recbench: tools, workers, and the tracer's process. A `command` and
 * an `environment` are arrays that end with NULL. An environment of NULL means recbench's own. */
#ifndef RECBENCH_BASE_PROCESS_H
#define RECBENCH_BASE_PROCESS_H

#include "base/files.h"
#include "base/names.h"

#include <sys/types.h>

/* main calls this first. It undoes what a parent may have done to signals and standard streams, and
 * arranges for an interruption to end the children of run_in_child_process. */
void process_start_clean(void);

/* Returns this process's variables, except those that start with one of the prefixes. The array of
 * prefixes ends with NULL. The caller may add to the list, then ends it with NULL, and frees it. */
struct names environment_without(const char *const *prefixes);

/* Runs a command with no input, and returns whether it succeeded. All that the command prints goes
 * to stderr, or is discarded if `quiet` is set. */
bool process_run(const char *const *command, const char *const *environment, bool quiet);

/* Runs a command with no input, and returns what it printed on stdout. The caller frees `data`,
 * which is NULL unless the command succeeded. */
struct bytes process_output(const char *const *command);

/* Starts a worker in a process group of its own, with `socket` as its WORKER_SOCKET and `file` as
 * its WORKER_FILE. Its stdout is discarded, and so is its stderr if `quiet` is set. Returns 0, and
 * sets errno, if the worker cannot be started. */
pid_t process_start_worker(const char *const *command, const char *const *environment, int socket,
                           int file, bool quiet);

/* Kills the worker's whole process group, and waits for the worker. */
void process_stop_worker(pid_t worker);

/* Forks a child that calls `work`, and waits for it. `work` fills in the answer, which is zeroed
 * memory that both processes share. Returns a problem, or NULL. Either way, the caller unmaps
 * `*answer`.
 *
 * The child has every signal blocked. It is sent SIGTERM if recbench is interrupted or killed, and
 * `work` should then clean up and return.
 *
 * recbench has other threads, so POSIX would allow the child only async-signal-safe calls. `work`
 * relies on glibc, which keeps malloc and stdio usable after a fork. */
const char *run_in_child_process(void (*work)(const void *request, void *answer),
                                 const void *request, void **answer, size_t answer_bytes);

/* A forked child that serves many requests, and may outlive the thread that started it. */
struct serving_child {
    pid_t id;
    int socket;  /* recbench's end of a connection to it */
    size_t slot; /* for this module's own use */
};

/* Forks a child that calls `serve` with its end of the socket. Returns a problem, or NULL. The
 * child is like that of run_in_child_process, and keeps only the descriptors that exec would keep.
 * `serve` should clean up and return when it is sent SIGTERM, or when the socket is closed. */
const char *serving_child_start(void (*serve)(int socket, void *context), void *context,
                                struct serving_child *child);

/* Closes the socket, and waits for the child to end. */
void serving_child_stop(const struct serving_child *child);

/* Never returns if an interruption is ending recbench. The interruption makes runs fail, and such
 * a failure must not be reported. */
void process_halt_if_interrupted(void);

/* Sets a text that is written to the descriptor if an interruption ends recbench. The text must be
 * permanent, or NULL for none. */
void process_set_parting_text(int descriptor, const char *text);

#endif
