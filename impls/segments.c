#include "segments.h"

#include "impl.h"

#include <pthread.h>
#include <stdlib.h>

/* Each segment is twice as large as the one before it, up to the largest size. */
enum { FIRST_BYTES = 256 * 1024, LARGEST_BYTES = 8 * 1024 * 1024 };

struct segment {
    struct segment *next;
    size_t bytes;
    char memory[];
};

static _Thread_local struct segment *first;
static _Thread_local struct segment *current; /* NULL while the thread is on its own stack */

/* This key holds each thread's first segment, so that its destructor frees them with the thread. */
static pthread_key_t clean_up_key;
static pthread_once_t key_is_created = PTHREAD_ONCE_INIT;

static void free_segments(void *chain) {
    struct segment *segment = chain;
    while (segment) {
        struct segment *next = segment->next;
        free(segment);
        segment = next;
    }
    /* Another destructor of this thread may still ask for a segment. */
    first = NULL;
    current = NULL;
}

static void create_key(void) {
    if (pthread_key_create(&clean_up_key, free_segments) != 0)
        abort();
}

static struct segment *new_segment(size_t bytes) {
    struct segment *segment = malloc(sizeof *segment + bytes);
    if (!segment)
        abort();
    segment->next = NULL;
    segment->bytes = bytes;
    return segment;
}

static struct segment *first_segment(void) {
    if (!first) {
        first = new_segment(FIRST_BYTES);
        pthread_once(&key_is_created, create_key);
        if (pthread_setspecific(clean_up_key, first) != 0)
            abort();
    }
    return first;
}

static struct segment *segment_after(struct segment *segment) {
    if (!segment->next) {
        size_t bytes = segment->bytes < LARGEST_BYTES ? 2 * segment->bytes : LARGEST_BYTES;
        segment->next = new_segment(bytes);
    }
    return segment->next;
}

void on_next_segment(void (*callee)(void *), void *arguments) {
    struct segment *outer = current;
    current = outer ? segment_after(outer) : first_segment();
    call_on_stack(current->memory, current->bytes, callee, arguments);
    current = outer;
}
