#include "program/tracer/executed_files.h"

#include "base/files.h"
#include "base/names.h"
#include "program/tracer/memory.h"
#include "program/tracer/proc_files.h"

#include <elf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The kernel leaves the path that was given to exec on the new stack, and its address in the
 * auxiliary vector. Returns 0 if the vector cannot be read. */
static uintptr_t address_of_given_path(pid_t process) {
    enum { LARGEST_VECTOR_BYTES = 4096 };
    struct bytes vector = file_read(proc_path(process, "auxv").text, LARGEST_VECTOR_BYTES);
    const Elf64_auxv_t *entries = (const Elf64_auxv_t *)vector.data;
    uintptr_t address = 0;
    for (size_t i = 0; i < vector.length / sizeof *entries; i++)
        if (entries[i].a_type == AT_EXECFN)
            address = entries[i].a_un.a_val;
    free(vector.data);
    return address;
}

static bool is_listed(const struct executed_files *files, const struct executed_file *file) {
    for (size_t i = 0; i < files->count; i++) {
        const struct executed_file *listed = &files->items[i];
        if (same_text(listed->name, file->name) && same_text(listed->path, file->path))
            return true;
    }
    return false;
}

void executed_files_add(struct executed_files *files, pid_t process) {
    /* Neither read below adds a NUL, so both buffers start as zeros and keep their last byte. */
    struct executed_file file = {0};
    if (readlink(proc_path(process, "exe").text, file.path, sizeof file.path - 1) < 0)
        return;
    char given_path[PATH_MAX] = {0};
    read_memory(process, address_of_given_path(process), given_path, sizeof given_path - 1);
    snprintf(file.name, sizeof file.name, "%.*s", (int)sizeof file.name - 1, basename(given_path));

    if (files->count == MOST_EXECUTED_FILES || is_listed(files, &file))
        return;
    files->items[files->count] = file;
    files->count++;
}
