/* Reads the machine code in an executable or a library, with or without symbols. Addresses are
 * those that objdump shows for the file. */
#ifndef RECBENCH_PROGRAM_COUNT_MACHINE_CODE_H
#define RECBENCH_PROGRAM_COUNT_MACHINE_CODE_H

#include <elfutils/libdwfl.h>
#include <stdbool.h>

/* An instruction that holds the address of a function, and calls it or jumps to it. */
struct direct_call {
    unsigned long site, target;
    bool is_jump;
};

struct direct_calls {
    struct direct_call *items;
    size_t count;
};

struct function_codes {
    struct function_code *items;
    size_t count;
};

/* Release it with machine_code_free. */
struct machine_code {
    Elf *elf;                       /* borrowed from the file. It is NULL if that cannot be read */
    struct function_codes listed;   /* those that the file lists, in the order of their addresses */
    struct function_codes unlisted; /* any others that have been asked for */
    struct {
        unsigned long *items;
        size_t count;
    } call_targets; /* of the whole file. They are found only if some function is unlisted */
};

/* The file may be NULL, and then has no code. */
struct machine_code machine_code_of(Dwfl_Module *file);
void machine_code_free(struct machine_code *code);

/* Returns `length` bytes from an address on, or NULL. They belong to the file. */
const unsigned char *code_at(const struct machine_code *code, unsigned long address, size_t length);

/* Records that a function starts at `entry`. A file that does not list its functions has no other
 * sign of one that is called only through a pointer. */
void note_function_in(struct machine_code *code, unsigned long entry);

/* Returns the direct calls in the function that starts at `entry`, whether or not they ever run.
 * The list belongs to `code`. It is empty if that address lies inside another function. */
struct direct_calls direct_calls_in(struct machine_code *code, unsigned long entry);

#endif
