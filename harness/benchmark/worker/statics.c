/* No allocation here is checked, because the worker's malloc ends the run if it fails. */
#include "benchmark/worker/statics.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REGIONS = 256,
    /* Data is compared and restored in blocks of this size. */
    BLOCK_BYTES = 64,
};

/* Some live data, and the copy of it. */
struct region {
    char *data;
    char *copy;
    size_t bytes;
};

struct statics {
    struct region regions[MOST_REGIONS];
    size_t region_count;
    struct region *changed_blocks; /* each is a part of one of the regions */
    size_t changed_count;
    size_t changed_capacity;
};

static bool is_system_library(const char *path) {
    static const char *const names[] = {"/libc.so", "/ld-", "/libstdc++", "/libgcc_s"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strstr(path, names[i]))
            return true;
    return false;
}

/* Returns the address of the segment's data, or NULL if a call cannot change that data. */
static char *writable_data_of(const struct dl_phdr_info *module, const ElfW(Phdr) * segment) {
    if (segment->p_type == PT_TLS)
        return module->dlpi_tls_data;
    bool is_writable = (segment->p_flags & PF_W) != 0;
    if (segment->p_type != PT_LOAD || !is_writable)
        return NULL;
    uintptr_t address = module->dlpi_addr + segment->p_vaddr;
    return (char *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void add_region(struct statics *statics, char *data, size_t bytes) {
    if (bytes == 0 || statics->region_count == MOST_REGIONS)
        return;
    char *copy = malloc(bytes);
    memcpy(copy, data, bytes);
    statics->regions[statics->region_count] = (struct region){data, copy, bytes};
    statics->region_count++;
}

/* dl_iterate_phdr calls this for the worker and for each of its libraries. */
static int copy_module(struct dl_phdr_info *module, size_t info_size, void *statics) {
    (void)info_size;
    if (is_system_library(module->dlpi_name))
        return 0;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        char *data = writable_data_of(module, segment);
        if (data)
            add_region(statics, data, segment->p_memsz);
    }
    return 0;
}

struct statics *statics_copy(void) {
    struct statics *statics = calloc(1, sizeof *statics);
    dl_iterate_phdr(copy_module, statics);
    return statics;
}

static void add_changed_block(struct statics *statics, struct region block) {
    enum { FIRST_CAPACITY = 16 };
    if (statics->changed_count == statics->changed_capacity) {
        statics->changed_capacity = 2 * statics->changed_capacity + FIRST_CAPACITY;
        size_t bytes = statics->changed_capacity * sizeof block;
        /* The worker's realloc never returns NULL. The extra variable only satisfies clang-tidy. */
        struct region *larger = realloc(statics->changed_blocks, bytes);
        statics->changed_blocks = larger;
    }
    statics->changed_blocks[statics->changed_count] = block;
    statics->changed_count++;
}

static void find_changes_in(struct statics *statics, struct region region) {
    for (size_t offset = 0; offset < region.bytes; offset += BLOCK_BYTES) {
        size_t bytes_left = region.bytes - offset;
        struct region block = {.data = region.data + offset,
                               .copy = region.copy + offset,
                               .bytes = bytes_left < BLOCK_BYTES ? bytes_left : BLOCK_BYTES};
        if (memcmp(block.data, block.copy, block.bytes) != 0)
            add_changed_block(statics, block);
    }
}

bool statics_find_changes(struct statics *statics) {
    for (size_t i = 0; i < statics->region_count; i++)
        find_changes_in(statics, statics->regions[i]);
    return statics->changed_count > 0;
}

void statics_undo_changes(const struct statics *statics) {
    for (size_t i = 0; i < statics->changed_count; i++) {
        struct region block = statics->changed_blocks[i];
        memcpy(block.data, block.copy, block.bytes);
    }
}
