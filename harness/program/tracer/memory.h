/* Reads the memory of a traced process, through the id of any of its threads. The process may be
 * killed at any moment, and then reads as if it had no memory. */
#ifndef RECBENCH_PROGRAM_TRACER_MEMORY_H
#define RECBENCH_PROGRAM_TRACER_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The addresses from `start` up to, but not including, `end`. */
struct address_range {
    uintptr_t start, end;
};

#define ALL_ADDRESSES ((struct address_range){0, UINTPTR_MAX})

static inline bool range_holds(struct address_range range, uintptr_t address) {
    return address >= range.start && address < range.end;
}

static inline bool ranges_overlap(struct address_range a, struct address_range b) {
    return a.start < b.end && b.start < a.end;
}

/* One line of /proc/PID/maps. The kernel merges neighbours that have the same permissions, so one
 * mapping may hold what several calls of mmap returned. */
struct mapping {
    struct address_range range;
    bool is_readable, is_writable, is_code, is_main_stack;
    bool is_memory_file; /* it maps a file that was made with memfd_create */
};

struct mappings {
    struct mapping *items; /* in order of address */
    size_t count;
};

/* The caller frees `items`. */
struct mappings mappings_of(pid_t thread);

/* Whether the process runs code from a file that was made with memfd_create. The JIT compiler of
 * .NET writes its code to one, and makes it executable only after it has been mapped. */
bool has_code_in_memory_file(pid_t thread);

/* Returns how many bytes it could read. */
size_t read_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes);

/* Returns whether it could read them all. */
bool read_all_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes);

/* Reads words from the start of the range, until the range ends or the buffer is full. Returns how
 * many it could read. */
size_t read_words(pid_t thread, struct address_range range, uintptr_t *words, size_t most_words);

/* Returns the first address in the range whose page the process has ever touched. The other pages
 * hold only zeros, and are slow to read. If there is none, it is at or past the range's end. */
uintptr_t skip_untouched_pages(pid_t thread, struct address_range range);

#endif
