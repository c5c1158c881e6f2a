#include "program/count/symbols.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int by_name_and_module(const void *left, const void *right) {
    const struct symbol *a = left;
    const struct symbol *b = right;
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->module, b->module);
    return order;
}

static const struct symbol *add_symbol(struct symbols *symbols, struct symbol wanted) {
    struct symbol *symbol = resize(NULL, 1, sizeof *symbol);
    symbol->module = formatted("%s", wanted.module);
    symbol->name = formatted("%s", wanted.name);
    symbol->id = symbols->count;
    symbols->count++;
    tsearch(symbol, &symbols->tree, by_name_and_module);
    return symbol;
}

const struct symbol *symbol_named(struct symbols *symbols, const char *module, const char *name) {
    struct symbol wanted = {.module = module, .name = name};
    pthread_mutex_lock(&symbols->lock);
    const struct symbol *const *found = tfind(&wanted, &symbols->tree, by_name_and_module);
    const struct symbol *symbol = found ? *found : add_symbol(symbols, wanted);
    pthread_mutex_unlock(&symbols->lock);
    return symbol;
}

static void free_symbol(void *item) {
    struct symbol *symbol = item;
    free((char *)symbol->module);
    free((char *)symbol->name);
    free(symbol);
}

void symbols_free(struct symbols *symbols) {
    tdestroy(symbols->tree, free_symbol);
    *symbols = NO_SYMBOLS;
}

bool is_stripped(const struct symbol *symbol) {
    return strncmp(symbol->name, "0x", strlen("0x")) == 0;
}
