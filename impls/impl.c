#include "impl.h"

#include <string.h>

struct impl_state impl_state = {.least_room = SIZE_MAX};

/* The registry is linked through its entries: registering must leave the heap untouched. */
void impl_register(struct implementation *implementation) {
    struct implementation *last = impl_state.implementations;
    implementation->id = last ? last->id + 1 : 0;
    implementation->next = last;
    impl_state.implementations = implementation;
}

void impl_register_function(struct function_spec *function) {
    function->next = impl_state.functions;
    impl_state.functions = function;
}

void *prepared_input(void) {
    return impl_state.input;
}

void turned_back(void) {
    impl_state.turned_back = true;
}

bool stack_has_room(size_t reserve) {
    size_t left = (uintptr_t)__builtin_frame_address(0) - impl_state.stack_floor;
    if (left < reserve)
        return false;
    if (left - reserve < impl_state.least_room)
        impl_state.least_room = left - reserve;
    return true;
}

void impl_trace(enum trace_kind kind, const void *frame, const char *format, ...) {
    va_list values;
    va_start(values, format);
    impl_state.trace_sink(kind, frame, format, values);
    va_end(values);
}

int impl_reading_rank(const char *name) {
    static const char *const order[] = {
        /* Strategies: the five forms and their baseline, then the fixes. */
        "naive", "accumulator", "trampoline", "explicit-stack", "setjmp-guarded", "loop",
        "naive-linear", "setjmp-narrow", "stack-checked", "musttail", "corecursive",
        "divide-and-conquer", "gmp", "explicit-stack-tree",
        /* Functions. */
        "sum", "fib", "factorial", "sum-squares", "sum-quotients", "fib-u64", "factorial-u64",
        "tail-call"};
    int rank = 0;
    while (rank < (int)(sizeof order / sizeof *order) && strcmp(order[rank], name) != 0)
        rank++;
    return rank;
}
