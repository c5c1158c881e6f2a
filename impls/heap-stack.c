#include "heap-stack.h"

enum { FIRST_FRAMES = 64 };

struct heap_stack heap_stack_grown(struct heap_stack stack, size_t frame_size) {
    stack.capacity *= 2;
    if (stack.capacity < FIRST_FRAMES * frame_size)
        stack.capacity = FIRST_FRAMES * frame_size;
    stack.frames = realloc(stack.frames, stack.capacity);
    if (!stack.frames)
        abort();
    return stack;
}
