#include "benchmark/worker/case_state.h"

#include "base/arch.h"

/* Written to the lowest words of a segment, where only an overflow would change it. */
#define SEGMENT_MARK UINT64_C(0xD2B4F0A5C3E1976B)
enum { MARKED_WORDS = 32, STACK_ALIGNMENT = 16 };

struct case_state case_state = {.least_room = SIZE_MAX};

void *prepared_input(void) {
    return case_state.input;
}

void turned_back(void) {
    case_state.turned_back = true;
}

bool stack_has_room(size_t reserve) {
    size_t left = (uintptr_t)__builtin_frame_address(0) - case_state.stack_floor;
    if (left < reserve) {
        case_state.was_denied_stack_room = true;
        return false;
    }
    if (left - reserve < case_state.least_room)
        case_state.least_room = left - reserve;
    return true;
}

void call_on_stack(void *memory, size_t bytes, void (*callee)(void *), void *argument) {
    uint64_t *marks = (uint64_t *)((char *)memory + -(uintptr_t)memory % STACK_ALIGNMENT);
    char *top = (char *)memory + bytes - ((uintptr_t)memory + bytes) % STACK_ALIGNMENT;
    if (top < (char *)(marks + MARKED_WORDS)) {
        case_state.segment_overflowed = true;
        return;
    }
    for (size_t i = 0; i < MARKED_WORDS; i++)
        marks[i] = SEGMENT_MARK;
    uintptr_t outer_floor = case_state.stack_floor, outer_top = case_state.segment_top;
    size_t outer_least_room = case_state.least_room;
    case_state.stack_floor = (uintptr_t)(marks + MARKED_WORDS);
    case_state.segment_top = (uintptr_t)top;
    case_state.segments++;
    arch_call_on_stack(top, callee, argument);
    case_state.segments--;
    case_state.stack_floor = outer_floor;
    case_state.segment_top = outer_top;
    case_state.least_room = outer_least_room;
    for (size_t i = 0; i < MARKED_WORDS; i++)
        case_state.segment_overflowed |= marks[i] != SEGMENT_MARK;
}

void impl_trace(enum trace_kind kind, const void *frame, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    case_state.trace_sink(kind, frame, line, format, values);
    va_end(values);
}
