#include "program/tracer/memory.h"

#include "base/memory.h"
#include "program/tracer/proc_files.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/uio.h>
#include <unistd.h>

/* /proc/PID/pagemap has one word for each page, with these bits among others. */
#define PAGE_IS_PRESENT (UINT64_C(1) << 63)
#define PAGE_IS_SWAPPED (UINT64_C(1) << 62)

/* The line reads "START-END rwxp OFFSET DEVICE INODE NAME". */
static struct mapping parse_mapping(const char *line) {
    enum { HEXADECIMAL = 16 };
    char *after_start;
    char *after_end;
    uintptr_t start = strtoul(line, &after_start, HEXADECIMAL);
    uintptr_t end = strtoul(after_start + 1, &after_end, HEXADECIMAL);
    const char *permissions = after_end + 1;
    return (struct mapping){.range = {start, end},
                            .is_readable = permissions[0] == 'r',
                            .is_writable = permissions[1] == 'w',
                            .is_code = permissions[2] == 'x',
                            .is_main_stack = strstr(permissions, " [stack]\n") != NULL,
                            .is_memory_file = strstr(permissions, " /memfd:") != NULL};
}

struct mappings mappings_of(pid_t thread) {
    struct mappings mappings = {0};
    FILE *maps = fopen(proc_path(thread, "maps").text, "re");
    if (!maps)
        return mappings;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, maps) > 0)
        APPEND(mappings, parse_mapping(line));
    free(line);
    fclose(maps);
    return mappings;
}

bool has_code_in_memory_file(pid_t thread) {
    struct mappings mappings = mappings_of(thread);
    bool is_found = false;
    for (size_t i = 0; i < mappings.count && !is_found; i++)
        is_found = mappings.items[i].is_code && mappings.items[i].is_memory_file;
    free(mappings.items);
    return is_found;
}

size_t read_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes) {
    struct iovec local = {buffer, bytes};
    struct iovec remote = {(void *)address, bytes}; /* NOLINT(performance-no-int-to-ptr) */
    ssize_t count = process_vm_readv(thread, &local, 1, &remote, 1, 0);
    return count > 0 ? (size_t)count : 0;
}

bool read_all_memory(pid_t thread, uintptr_t address, void *buffer, size_t bytes) {
    return read_memory(thread, address, buffer, bytes) == bytes;
}

size_t read_words(pid_t thread, struct address_range range, uintptr_t *words, size_t most_words) {
    size_t bytes = MIN(range.end - range.start, most_words * sizeof *words);
    return read_memory(thread, range.start, words, bytes) / sizeof *words;
}

/* These are PAGEMAP_SCAN and its argument, from Linux 6.7. Older headers lack them. */
struct page_scan {
    uint64_t size, flags, start, end, walk_end, regions, most_regions, most_pages;
    uint64_t inverted_kinds, required_kinds, any_of_kinds, returned_kinds;
};
struct scanned_region {
    uint64_t start, end, kinds;
};
#define SCAN_PAGES _IOWR('f', 16, struct page_scan)
enum { KIND_PRESENT = 1 << 3, KIND_SWAPPED = 1 << 4 };

/* A sanitizer reserves terabytes, whose entries take seconds to read one by one. This asks the
 * kernel to pass over them. Returns the start of the range if the kernel cannot. */
static uintptr_t skip_with_scan(int pagemap, struct address_range range) {
    struct scanned_region first_touched;
    struct page_scan scan = {.size = sizeof scan,
                             .start = range.start - range.start % (uintptr_t)getpagesize(),
                             .end = range.end,
                             .regions = (uintptr_t)&first_touched,
                             .most_regions = 1,
                             .most_pages = 1,
                             .any_of_kinds = KIND_PRESENT | KIND_SWAPPED};
    int regions = ioctl(pagemap, SCAN_PAGES, &scan);
    if (regions < 0)
        return range.start;
    return regions == 0 ? range.end : MAX(range.start, first_touched.start);
}

static uintptr_t skip_with_pagemap(int pagemap, struct address_range range) {
    const uintptr_t page_bytes = (uintptr_t)getpagesize();
    uintptr_t address = range.start;
    while (address < range.end) {
        uint64_t entries[2048];
        off_t offset = (off_t)(address / page_bytes * sizeof *entries);
        ssize_t bytes = pread(pagemap, entries, sizeof entries, offset);
        /* A page that nothing is known about has to be read. */
        if (bytes < (ssize_t)sizeof *entries)
            return address;
        size_t count = (size_t)bytes / sizeof *entries;
        /* A sanitizer reserves billions of pages, so this loop does as little as it can. */
        size_t untouched = 0;
        while (untouched < count && !(entries[untouched] & (PAGE_IS_PRESENT | PAGE_IS_SWAPPED)))
            untouched++;
        if (untouched == 0)
            return address;
        address += untouched * page_bytes - address % page_bytes;
        if (untouched < count)
            return address;
    }
    return address;
}

uintptr_t skip_untouched_pages(pid_t thread, struct address_range range) {
    int pagemap = open(proc_path(thread, "pagemap").text, O_RDONLY | O_CLOEXEC);
    if (pagemap < 0)
        return range.start;
    range.start = skip_with_scan(pagemap, range);
    uintptr_t address = skip_with_pagemap(pagemap, range);
    close(pagemap);
    return address;
}
