#include "segments.h"

#include "impl.h"

#include <stdlib.h>

/* Each segment is twice the last, up to the largest. */
enum { FIRST_BYTES = 256 * 1024, LARGEST_BYTES = 8 * 1024 * 1024 };

struct segment {
    struct segment *next;
    size_t bytes;
    char memory[];
};

static struct segment *first, *current;

static struct segment *new_segment(size_t bytes) {
    struct segment *segment = malloc(sizeof *segment + bytes);
    if (!segment)
        abort();
    segment->next = NULL;
    segment->bytes = bytes;
    return segment;
}

void on_next_segment(void (*callee)(void *), void *arguments) {
    struct segment *outer = current;
    if (!first)
        first = new_segment(FIRST_BYTES);
    if (outer && !outer->next)
        outer->next = new_segment(outer->bytes < LARGEST_BYTES ? 2 * outer->bytes : LARGEST_BYTES);
    current = outer ? outer->next : first;
    call_on_stack(current->memory, current->bytes, callee, arguments);
    current = outer;
}
