/* Finds out which of a program's writes the limit on writes has denied. Landlock tells no one but
 * the program, so the tracer follows each call that may change a file to its return. */
#ifndef RECBENCH_PROGRAM_TRACER_DENIED_WRITES_H
#define RECBENCH_PROGRAM_TRACER_DENIED_WRITES_H

#include "program/tracer/launch.h"

#include <fcntl.h>

/* A call that opens a file may change it only if it has one of these flags. */
enum { FLAGS_FOR_WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC };

/* The position of one of a call's arguments. */
enum argument { NO_ARGUMENT, FIRST, SECOND, THIRD, FOURTH };

/* A path that a call may change. A relative one starts from the descriptor of a folder, or from the
 * current folder if the call has no such argument. */
struct path_arguments {
    enum argument folder, path;
    size_t offset; /* of the path, if the argument points to a struct that holds it */
};

struct writing_call {
    uint32_t number;
    enum write_kind kind;
    struct path_arguments paths[2];
    enum argument open_flags;
};

extern const struct writing_call writing_calls[];
extern const size_t writing_call_count;

/* A call that a thread has entered. */
struct write_attempt {
    const struct writing_call *call; /* NULL if the call changes no file */
    uint64_t arguments[FOURTH];
};

struct write_attempt write_attempt_of(uint64_t number, const uint64_t *arguments);

/* For a thread that is stopped at the call's return. It adds to `denied` if the call failed because
 * of the launch's limit. */
void note_result_of_write(const struct launch *launch, pid_t thread,
                          const struct write_attempt *attempt, int64_t result,
                          struct denied_writes *denied);

#endif
