#include "benchmark/worker/statics.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REGIONS = 256, BLOCK_BYTES = 64 };

struct region {
    char *data, *copy;
    size_t bytes;
};

struct statics {
    struct region regions[MOST_REGIONS];
    size_t region_count;
    struct region *changes; /* blocks of the regions */
    size_t change_count;
};

static bool is_runtime(const char *path) {
    static const char *const runtimes[] = {"/libc.so", "/ld-", "/libstdc++", "/libgcc_s"};
    for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; i++)
        if (strstr(path, runtimes[i]))
            return true;
    return false;
}

static int copy_object(struct dl_phdr_info *object, size_t size, void *argument) {
    (void)size;
    struct statics *statics = argument;
    for (size_t i = 0; i < object->dlpi_phnum && !is_runtime(object->dlpi_name); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        char *data = segment->p_type == PT_TLS ? object->dlpi_tls_data : NULL;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W))
            /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            data = (char *)(object->dlpi_addr + segment->p_vaddr);
        if (data && statics->region_count < MOST_REGIONS)
            statics->regions[statics->region_count++] =
                (struct region){data, memcpy(malloc(segment->p_memsz + 1), data, segment->p_memsz),
                                segment->p_memsz};
    }
    return 0;
}

struct statics *statics_copy(void) {
    struct statics *statics = calloc(1, sizeof *statics);
    dl_iterate_phdr(copy_object, statics);
    return statics;
}

bool statics_find_changes(struct statics *statics) {
    size_t room = 0;
    for (size_t r = 0; r < statics->region_count; r++) {
        struct region region = statics->regions[r];
        for (size_t at = 0; at < region.bytes; at += BLOCK_BYTES) {
            struct region block = {region.data + at, region.copy + at,
                                   region.bytes - at < BLOCK_BYTES ? region.bytes - at
                                                                   : BLOCK_BYTES};
            if (memcmp(block.data, block.copy, block.bytes) == 0)
                continue;
            /* The worker's malloc ends the run rather than return NULL. */
            if (statics->change_count == room)
                /* NOLINTNEXTLINE(bugprone-suspicious-realloc-usage) */
                statics->changes = realloc(statics->changes, (room = 2 * room + 16) * sizeof block);
            statics->changes[statics->change_count++] = block;
        }
    }
    return statics->change_count > 0;
}

void statics_undo_changes(const struct statics *statics) {
    for (size_t i = 0; i < statics->change_count; i++)
        memcpy(statics->changes[i].data, statics->changes[i].copy, statics->changes[i].bytes);
}
