/* Runs a command under Valgrind's tool Callgrind, with all of its children, and reads the result.
 *
 * Valgrind gives up on debug information that it does not understand, as 3.19 does on clang's, and
 * no option keeps it from reading that. The file at fault may be a library, or lie behind a script.
 * So each run gets a private copy of the tool in which the name of the section ".debug_info" is
 * changed. That copy finds no debug information in any file, and also starts twice as fast. It
 * still reads symbols. The installed Valgrind and the program are left as they are. */
#ifndef RECBENCH_PROGRAM_COUNT_CALLGRIND_H
#define RECBENCH_PROGRAM_COUNT_CALLGRIND_H

#include "base/bytes.h"
#include "base/names.h"
#include "program/count/profile.h"

struct callgrind {
    const char
        *path; /* of the installed tool, such as /usr/libexec/valgrind/callgrind-amd64-linux */
    struct bytes copy; /* its contents, changed as above. The owner frees `data` */
};

/* Returns why Callgrind cannot be used, or NULL. */
const char *callgrind_find(struct callgrind *callgrind);

/* Returns the command that runs `command` under Callgrind. Children that execute a file with one of
 * the `skipped` names run without it. The caller frees the list, whose words are permanent or
 * borrowed from `command`. */
struct names callgrind_command(struct names command, struct names skipped);

/* Prepares the folder that will be that command's TMPDIR. Returns a problem, or NULL. */
const char *callgrind_fill_folder(const struct callgrind *callgrind, const char *folder);

struct callgrind_output {
    /* The calls of the program that the command itself starts, with its forks; and those of all the
     * programs that are executed from there. The caller frees the `items` of both. */
    struct profile of_first_program, of_later_programs;
    bool lacks_a_process; /* some process left no complete output, or none started */
    const char *fault;    /* the signal by which a process died, as Valgrind words it; or NULL */
};

/* Reads what the command left in that folder. */
struct callgrind_output callgrind_read_folder(const char *folder, struct symbols *symbols);

#endif
