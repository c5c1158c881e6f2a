/* Reads the memory of a traced process, through any of its threads. */
#ifndef RECBENCH_PROGRAM_TRACER_MEMORY_H
#define RECBENCH_PROGRAM_TRACER_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct mapping {
    uintptr_t start, end;
    bool is_readable, is_writable, is_code, is_main_stack;
};

struct mappings {
    struct mapping *items; /* by address. The caller frees them */
    size_t count;
};

struct mappings mappings_of(pid_t thread);

/* Returns how many bytes it could read. */
size_t read_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes);

/* Reading a page that was never touched is slow, and the kernel knows which those are. */
uintptr_t first_touched_page(pid_t thread, uintptr_t start, uintptr_t end);

#endif
