/* Starting other processes, from recbench. */
#ifndef RECBENCH_BASE_PROCESS_H
#define RECBENCH_BASE_PROCESS_H

#include "base/files.h"
#include "base/names.h"

#include <sys/types.h>

/* First thing in main: undoes whatever a parent has done to signals and standard streams. */
void process_start_clean(void);

/* This process's variables, less those that start with one of the prefixes, which end with NULL.
 * The caller adds to it, ends it with NULL and frees it. */
struct names environment_without(const char *const *prefixes);

/* Runs a command, with no input, and returns whether it succeeded. What it prints goes to stderr,
 * unless it is `quiet`. */
bool process_run(const char *const *command, const char *const *environment, bool quiet);

/* Starts a worker in a process group of its own, with `socket` and `file` where it expects them.
 * Returns 0, and sets errno, if it cannot. */
pid_t process_start_worker(const char *const *command, const char *const *environment, int socket,
                           int file, bool quiet);
void process_stop_worker(pid_t worker);

/* Has `work` fill in `answer` in a process of its own. That process is sent SIGTERM, which it
 * finds blocked, if recbench is interrupted or killed: it should then clean up and return. Returns
 * a problem, or NULL. Either way, the caller unmaps the answer. */
const char *run_in_child_process(void (*work)(const void *request, void *answer),
                                 const void *request, void **answer, size_t answer_bytes);

/* What a command prints. `data` is NULL unless it succeeds. */
struct bytes process_output(const char *const *command);

#endif
