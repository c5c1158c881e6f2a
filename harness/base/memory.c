#include "base/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void run_out_of_memory(void) {
    note("out of memory");
    exit(EXIT_TROUBLE);
}

void *resize(void *items, size_t count, size_t size) {
    items = reallocarray(items, count ? count : 1, size);
    if (!items)
        run_out_of_memory();
    return items;
}

void *with_room_for_one_more(void *items, size_t count, size_t size) {
    /* The room doubles whenever the count reaches a power of two. */
    return (count & (count - 1)) == 0 ? resize(items, 2 * count, size) : items;
}

char *formatted_list(const char *format, va_list values) {
    char *text;
    if (vasprintf(&text, format, values) < 0)
        run_out_of_memory();
    return text;
}

char *formatted(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = formatted_list(format, values);
    va_end(values);
    return text;
}

/* Linked, so that a leak checker can tell these from real leaks. */
struct permanent_block {
    struct permanent_block *earlier;
    max_align_t bytes[];
};

void *permanent_copy(const void *bytes, size_t size) {
    static struct permanent_block *_Atomic latest;
    struct permanent_block *block = resize(NULL, 1, sizeof *block + size);
    block->earlier = atomic_exchange(&latest, block);
    return size ? memcpy(block->bytes, bytes, size) : block->bytes;
}

void *moved_to_permanent(void *bytes, size_t size) {
    void *copy = permanent_copy(bytes, size);
    free(bytes);
    return copy;
}

const char *permanent_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = formatted_list(format, values);
    va_end(values);
    const char *copy = permanent_copy(text, strlen(text) + 1);
    free(text);
    return copy;
}
