/* The files that the processes of one traced run have executed. The list holds no pointers, so that
 * it can be part of the tracer's report. */
#ifndef RECBENCH_PROGRAM_TRACER_EXECUTED_FILES_H
#define RECBENCH_PROGRAM_TRACER_EXECUTED_FILES_H

#include <stddef.h>
#include <sys/types.h>

enum { MOST_EXECUTED_FILES = 24 };

/* For a script, `name` is the script's, such as "parse.py", and `path` is its interpreter's. */
struct executed_file {
    char name[64];  /* the last part of the path that was given to exec */
    char path[320]; /* of the machine code that then ran, with no symbolic link in it */
};

/* The files are in the order in which they were first executed. */
struct executed_files {
    struct executed_file items[MOST_EXECUTED_FILES];
    size_t count;
};

/* Adds the file that a stopped process has just executed, unless the list has it or is full. */
void executed_files_add(struct executed_files *files, pid_t process);

#endif
