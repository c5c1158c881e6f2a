#include "segments.h"

#include "impl.h"

#include <stdlib.h>

/* Each segment is twice the last, up to the largest. With a smaller first one, glibc would give
 * their pages back to the kernel after every run, and touching them again costs half as much again.
 */
enum { FIRST_BYTES = 256 * 1024, LARGEST_BYTES = 8 * 1024 * 1024 };

struct segment {
    struct segment *next;
    size_t bytes;
    char memory[];
};

static struct segment *current;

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
    if (outer && !outer->next)
        outer->next = new_segment(outer->bytes < LARGEST_BYTES ? 2 * outer->bytes : LARGEST_BYTES);
    struct segment *segment = outer ? outer->next : new_segment(FIRST_BYTES);
    current = segment;
    call_on_stack(segment->memory, segment->bytes, callee, arguments);
    current = outer;
    while (!outer && segment) {
        struct segment *next = segment->next;
        free(segment);
        segment = next;
    }
}
