/* The names that Callgrind gives to code. Each is held once, so that the profiles of many runs can
 * be compared by pointer, and so that an array can have an item for each. */
#ifndef RECBENCH_PROGRAM_COUNT_SYMBOLS_H
#define RECBENCH_PROGRAM_COUNT_SYMBOLS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Two static functions of one name in one module share a symbol. */
struct symbol {
    const char *module; /* the path of its executable or library, or "" if that is unknown */
    const char *name;   /* mangled. In stripped code it is an address, such as "0x00011c0" */
    size_t id;          /* from 0, in the order in which the symbols were first seen */
};

/* Start from NO_SYMBOLS, and release it with symbols_free. It owns its symbols and their texts. */
struct symbols {
    void *tree;
    size_t count;
    pthread_mutex_t lock;
};
#define NO_SYMBOLS ((struct symbols){.lock = PTHREAD_MUTEX_INITIALIZER})

/* Finds the symbol, or adds it with copies of both texts. Any thread may call this. */
const struct symbol *symbol_named(struct symbols *symbols, const char *module, const char *name);

void symbols_free(struct symbols *symbols);

bool is_stripped(const struct symbol *symbol);

/* Callgrind knows no module for code outside a .text section, such as the stubs of the procedure
 * linkage table (PLT), or code that the program generated. */
static inline bool has_module(const struct symbol *symbol) {
    return symbol->module[0] != '\0';
}

#endif
