/* Chooses the system calls at which the program stops for the tracer. A stop is slow, so a seccomp
 * filter lets through every call that system_calls.c has no use for. */
#ifndef RECBENCH_PROGRAM_TRACER_SYSTEM_CALL_FILTER_H
#define RECBENCH_PROGRAM_TRACER_SYSTEM_CALL_FILTER_H

#include "program/tracer/launch.h"

/* Installs the filter in the calling process, whose children inherit it. Returns false, with errno
 * set, if that is forbidden. */
bool install_system_call_filter(const struct launch *launch);

#endif
