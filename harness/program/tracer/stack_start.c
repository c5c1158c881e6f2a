/* After exec, a main stack holds these, from the top down:
 *
 *     the strings of the arguments and the environment
 *     a gap of random size
 *     a few bytes that the auxiliary vector points to
 *     a table of argc, argv, envp and the auxiliary vector, which starts at the stack pointer
 *
 * Nothing but the stack pointer points to the table. So to start the stack lower, it is enough to
 * copy the table down and to set the stack pointer. */
#include "program/tracer/stack_start.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/tracer/proc_files.h"
#include "program/tracer/registers.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* The command line and environment of an ordinary run may be a little longer than these. */
    ARGUMENT_ALLOWANCE_BYTES = 512,
    /* libc aligns some frames to this. If the start were not aligned too, the peak would change
     * with the size of the environment. */
    START_ALIGNMENT = 64,
};

static size_t bytes_in_table(const uintptr_t *table) {
    enum { WORDS_PER_AUXILIARY_ENTRY = 2 };
    size_t argument_count = table[0];
    /* Skip argc, the arguments, and the NULL that ends them. */
    size_t words = 1 + argument_count + 1;
    /* Skip the environment, and the NULL that ends it. */
    while (table[words] != 0)
        words++;
    words++;
    /* Skip the auxiliary vector, and the entry that ends it. */
    while (table[words] != AT_NULL)
        words += WORDS_PER_AUXILIARY_ENTRY;
    words += WORDS_PER_AUXILIARY_ENTRY;
    return words * sizeof *table;
}

/* The lowest of the strings is argv[0]. Returns its address, or 0 if that cannot be read. */
static uintptr_t start_of_strings(int memory, uintptr_t table_address) {
    struct {
        uintptr_t argument_count, first_argument;
    } head;
    if (pread(memory, &head, sizeof head, (off_t)table_address) != sizeof head)
        return 0;
    return head.first_argument;
}

static uintptr_t lowest_table_address(uintptr_t strings, size_t table_bytes, size_t extra_bytes) {
    size_t largest_gap = STACK_START_SPREAD((size_t)getpagesize());
    uintptr_t address =
        strings - largest_gap - ARGUMENT_ALLOWANCE_BYTES - extra_bytes - table_bytes;
    return address - address % START_ALIGNMENT;
}

/* `memory` is the process's /proc/PID/mem. Returns the address of the copy, or 0 on failure. */
static uintptr_t copy_table_down(int memory, uintptr_t table_address, size_t extra_bytes) {
    uintptr_t strings = start_of_strings(memory, table_address);
    if (strings <= table_address)
        return 0;
    /* The table's size is not known until it has been read, but it ends below the strings. */
    size_t most_bytes = strings - table_address;
    uintptr_t *table = resize(NULL, most_bytes, 1);
    uintptr_t copy_address = 0;
    if (pread(memory, table, most_bytes, (off_t)table_address) > 0) {
        size_t table_bytes = bytes_in_table(table);
        uintptr_t lowest = lowest_table_address(strings, table_bytes, extra_bytes);
        /* exec has mapped 128 KiB more of the stack, or as much as its limit allows. So this write
         * fails if the limit is too small. */
        if (pwrite(memory, table, table_bytes, (off_t)lowest) == (ssize_t)table_bytes)
            copy_address = lowest;
    }
    free(table);
    return copy_address;
}

bool lower_stack_start(pid_t process, size_t extra_bytes) {
    struct user_regs_struct registers;
    if (!get_registers(process, &registers))
        return false;
    int memory = open(proc_path(process, "mem").text, O_RDWR | O_CLOEXEC);
    if (memory < 0)
        return false;
    uintptr_t new_start =
        copy_table_down(memory, STACK_POINTER_IN_REGISTERS(registers), extra_bytes);
    close(memory);
    if (!new_start)
        return false;
    STACK_POINTER_IN_REGISTERS(registers) = new_start;
    return set_registers(process, &registers);
}
