/* Keeps a program from changing files by accident, with the kernel's Landlock. Under the limit, a
 * program can write, create, rename and delete only in the launch's `writable_folder` and in its
 * `allowed_writes`. It can also write to the devices that exist in /dev.
 *
 * Landlock does not cover a file's mode, owner, times or extended attributes. Before Linux 6.2 it
 * does not cover truncate(2) either. */
#ifndef RECBENCH_PROGRAM_TRACER_WRITE_LIMIT_H
#define RECBENCH_PROGRAM_TRACER_WRITE_LIMIT_H

#include "program/tracer/launch.h"

/* Puts the calling process under the launch's limit for good, with all that it starts. An allowed
 * path that does not exist allows nothing. Returns false, with errno set, if the kernel cannot. */
bool limit_writes(const struct launch *launch);

#endif
