/* Allocates memory, and ends the process if there is none. */
#include "base/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void run_out_of_memory(void) {
    note("out of memory");
    exit(EXIT_TROUBLE);
}

void *resize(void *items, size_t count, size_t size) {
    /* For a count of 0, reallocarray may return NULL, which would look like a failure. */
    if (count == 0)
        count = 1;
    items = reallocarray(items, count, size);
    if (!items)
        run_out_of_memory();
    return items;
}

void *with_room_for_one_more(void *items, size_t count, size_t size) {
    /* A list does not store its capacity. The capacity is always a power of two, so the list can be
     * full only when its count is 0 or a power of two. Twice 0 is 0, but resize makes that 1. */
    bool is_full = (count & (count - 1)) == 0;
    if (is_full)
        return resize(items, 2 * count, size);
    return items;
}

void *zeroed_array(size_t count, size_t size) {
    return memset(resize(NULL, count, size), 0, count * size);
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

/* The blocks form a chain, so that a leak checker can reach them and does not report them. */
struct permanent_block {
    struct permanent_block *earlier;
    max_align_t bytes[];
};

void *permanent_copy(const void *bytes, size_t size) {
    static struct permanent_block *_Atomic latest;
    struct permanent_block *block = resize(NULL, 1, sizeof *block + size);
    block->earlier = atomic_exchange(&latest, block);
    /* An empty list has NULL for its bytes, which memcpy must not be given. */
    if (size > 0)
        memcpy(block->bytes, bytes, size);
    return block->bytes;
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
    return moved_to_permanent(text, strlen(text) + 1);
}
