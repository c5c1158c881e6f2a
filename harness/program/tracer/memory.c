#include "program/tracer/memory.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

struct mappings mappings_of(pid_t thread) {
    char path[64], *line = NULL, *rest;
    size_t room = 0;
    snprintf(path, sizeof path, "/proc/%d/maps", (int)thread);
    FILE *maps = fopen(path, "re");
    struct mappings all = {0};
    while (maps && getline(&line, &room, maps) > 0) {
        /* "START-END rwxp ... NAME" */
        uintptr_t start = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
        APPEND(all, (struct mapping){start, end, rest[1] == 'r', rest[2] == 'w', rest[3] == 'x',
                                     strstr(rest, " [stack]\n")});
    }
    free(line);
    if (maps)
        fclose(maps);
    return all;
}

size_t read_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes) {
    struct iovec here = {buffer, bytes};
    struct iovec there = {(void *)address, bytes}; /* NOLINT(performance-no-int-to-ptr) */
    ssize_t count = process_vm_readv(thread, &here, 1, &there, 1, 0);
    return count > 0 ? (size_t)count : 0;
}

uintptr_t first_touched_page(pid_t thread, uintptr_t start, uintptr_t end) {
    const uint64_t present_or_swapped = UINT64_C(3) << 62;
    uintptr_t page = (uintptr_t)getpagesize();
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/pagemap", (int)thread);
    int pagemap = open(path, O_RDONLY | O_CLOEXEC);
    uint64_t entries[2048];
    size_t count = 0, next = 0;
    for (; start < end; start += page, next++) {
        if (next == count) {
            ssize_t bytes =
                pread(pagemap, entries, sizeof entries, (off_t)(start / page * sizeof *entries));
            count = bytes > 0 ? (size_t)bytes / sizeof *entries : 0;
            next = 0;
        }
        if (!count || entries[next] & present_or_swapped)
            break;
    }
    close(pagemap);
    return start;
}
