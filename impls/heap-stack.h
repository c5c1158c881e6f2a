/* A stack of frames in a heap array that doubles when full. Start from {0}.
 *
 * Push and pop are inline and hand out the slot itself, so a frame is never copied. */
#ifndef RECBENCH_HEAP_STACK_H
#define RECBENCH_HEAP_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

struct heap_stack {
    char *frames;
    size_t used, capacity; /* bytes */
};

/* Returns the stack with a larger array, or aborts if memory has run out. It takes the stack by
 * value, because the caller can keep a stack in registers only if its address never escapes. */
struct heap_stack heap_stack_grown(struct heap_stack stack, size_t frame_size);

/* The slot is valid until the next push. */
static inline void *heap_stack_push(struct heap_stack *stack, size_t frame_size) {
    if (__builtin_expect(stack->used + frame_size > stack->capacity, false))
        *stack = heap_stack_grown(*stack, frame_size);
    stack->used += frame_size;
    return stack->frames + stack->used - frame_size;
}

/* The frame is valid until the next push. */
static inline void *heap_stack_pop(struct heap_stack *stack, size_t frame_size) {
    stack->used -= frame_size;
    return stack->frames + stack->used;
}

/* The frame that would be popped. It is valid until the next push. */
static inline void *heap_stack_top(const struct heap_stack *stack, size_t frame_size) {
    return stack->frames + stack->used - frame_size;
}

static inline bool heap_stack_is_empty(const struct heap_stack *stack) {
    return stack->used == 0;
}

static inline void heap_stack_free(struct heap_stack *stack) {
    free(stack->frames);
}

#endif
