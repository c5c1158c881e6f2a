/* Names the files that /proc has for a process or a thread. */
#ifndef RECBENCH_PROGRAM_TRACER_PROC_FILES_H
#define RECBENCH_PROGRAM_TRACER_PROC_FILES_H

#include <stdio.h>
#include <sys/types.h>

/* It is returned by value, so there is nothing to free. */
struct proc_path {
    char text[64];
};

/* Returns "/proc/ID/NAME". The id may be that of any thread of the process. */
static inline struct proc_path proc_path(pid_t id, const char *name) {
    struct proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", (int)id, name);
    return path;
}

#endif
