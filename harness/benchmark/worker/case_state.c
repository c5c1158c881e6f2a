/* A case calls these functions, so their frames and instructions are part of its stored figures. */
#include "benchmark/worker/case_state.h"

#include "base/arch.h"

/* A segment has no guard page. Instead this value fills its lowest words, where only an overflow
 * would change it. */
#define CANARY UINT64_C(0xD2B4F0A5C3E1976B)

enum { CANARY_WORDS = 32, STACK_ALIGNMENT = 16 };

struct case_state case_state = {.least_room = SIZE_MAX};

void *prepared_input(void) {
    return case_state.input;
}

void turned_back(void) {
    case_state.stopped_at_limit = true;
}

bool stack_has_room(size_t reserve) {
    size_t bytes_left = (uintptr_t)__builtin_frame_address(0) - case_state.stack_floor;
    if (bytes_left < reserve) {
        case_state.was_denied_stack_room = true;
        return false;
    }
    size_t margin = bytes_left - reserve;
    if (margin < case_state.least_room)
        case_state.least_room = margin;
    return true;
}

static inline char *aligned_up(char *address) {
    /* In unsigned arithmetic, the negated address gives the distance to the next multiple. */
    size_t padding = -(uintptr_t)address % STACK_ALIGNMENT;
    return address + padding;
}

void call_on_stack(void *memory, size_t bytes, void (*callee)(void *), void *argument) {
    uint64_t *canaries = (uint64_t *)aligned_up(memory);
    char *floor = (char *)(canaries + CANARY_WORDS);
    size_t unaligned_bytes = ((uintptr_t)memory + bytes) % STACK_ALIGNMENT;
    char *top = (char *)memory + bytes - unaligned_bytes;
    if (top < floor) {
        case_state.segment_overflowed = true;
        return;
    }
    for (size_t i = 0; i < CANARY_WORDS; i++)
        canaries[i] = CANARY;

    uintptr_t outer_floor = case_state.stack_floor;
    uintptr_t outer_top = case_state.segment_top;
    /* A margin on the segment says nothing about the thread's stack, so it is not kept. */
    size_t outer_least_room = case_state.least_room;
    case_state.stack_floor = (uintptr_t)floor;
    case_state.segment_top = (uintptr_t)top;
    case_state.open_segments++;
    arch_call_on_stack(top, callee, argument);
    case_state.open_segments--;
    case_state.stack_floor = outer_floor;
    case_state.segment_top = outer_top;
    case_state.least_room = outer_least_room;

    for (size_t i = 0; i < CANARY_WORDS; i++) {
        bool was_overwritten = canaries[i] != CANARY;
        case_state.segment_overflowed |= was_overwritten;
    }
}

void impl_trace(enum trace_kind kind, const void *frame, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    case_state.trace_sink(kind, frame, line, format, values);
    va_end(values);
}
