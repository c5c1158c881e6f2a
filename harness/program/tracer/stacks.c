#include "program/tracer/stacks.h"

#include "base/memory.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* The JVM looks for its stack's end by touching pages this far ahead of the stack pointer. */
    FURTHEST_PROBE = 256 * 1024,
    LARGEST_SIGNAL_FRAME = 32 * 1024,
    SEARCHED_BYTES = 2 << 20,
    SEARCHED_WORDS = 16,
};

/* The mapping that holds an address, which is all zeros if none does, and the one below that. */
struct surroundings {
    struct mapping here, below;
};

static struct surroundings surroundings_of(pid_t thread, uintptr_t address) {
    struct mappings all = mappings_of(thread);
    struct surroundings found = {0};
    for (size_t i = 0; i < all.count && all.items[i].start <= address; i++)
        *(all.items[i].end > address ? &found.here : &found.below) = all.items[i];
    free(all.items);
    return found;
}

static size_t limit_of(pid_t thread) {
    struct rlimit limit = {0};
    prlimit(thread, RLIMIT_STACK, NULL, &limit);
    return limit.rlim_cur;
}

/* The main stack's mapping grows on demand, as far as its limit. */
static uintptr_t floor_of(pid_t thread, struct mapping stack) {
    size_t limit = stack.is_main_stack ? limit_of(thread) : 0;
    uintptr_t floor = limit < stack.end ? stack.end - limit : 0;
    return floor < stack.start ? floor : stack.start;
}

static uintptr_t deepest_word(pid_t thread, uintptr_t start, uintptr_t end) {
    uint64_t words[2048];
    for (uintptr_t at = first_touched_page(thread, start, end); at < end; at += sizeof words) {
        size_t bytes =
            read_memory(thread, at, words, end - at < sizeof words ? end - at : sizeof words);
        for (size_t i = 0; i < bytes / sizeof *words; i++)
            if (words[i])
                return at + i * sizeof *words;
    }
    return end;
}

/* On a stack that the tracer did not place, a frame can step over the guard into other memory. The
 * sign is a return address that repeats down to the floor, and then again below the guard. */
static bool goes_on_below(pid_t thread, uintptr_t floor, uintptr_t deepest, uintptr_t origin) {
    size_t bytes = origin - deepest < SEARCHED_BYTES ? origin - deepest : SEARCHED_BYTES;
    if (deepest - floor >= bytes)
        return false;
    uintptr_t *words = resize(NULL, bytes, 1), below = 0;
    size_t count = read_memory(thread, deepest, words, bytes) / sizeof *words;
    bool is_found = false;
    for (size_t i = 0, tried = 0; i < count && tried < SEARCHED_WORDS && !is_found; i++) {
        if (words[i] <= UINT16_MAX)
            continue;
        tried++;
        size_t next = i + 1;
        while (next < count && words[next] != words[i])
            next++;
        uintptr_t address = deepest + i * sizeof *words - (next - i) * sizeof *words;
        is_found = next < count && address < floor &&
                   read_memory(thread, address, &below, sizeof below) && below == words[i];
    }
    free(words);
    return is_found;
}

uintptr_t start_of_mapping(pid_t thread, uintptr_t address) {
    return surroundings_of(thread, address).here.start;
}

bool has_memory_below(pid_t thread, uintptr_t address) {
    struct mapping here = surroundings_of(thread, address).here;
    return here.is_writable && address - here.start >= (uintptr_t)getpagesize();
}

struct stack_use stack_use_of(pid_t thread, uintptr_t origin) {
    struct surroundings around = surroundings_of(thread, origin - 1);
    struct mapping stack = around.here;
    /* The process may be dying as it is read. */
    if (!stack.end)
        return (struct stack_use){.is_guarded = true};
    if (!stack.is_main_stack && (around.below.end != stack.start || around.below.is_readable))
        return (struct stack_use){0};
    uintptr_t floor = floor_of(thread, stack), deepest = deepest_word(thread, stack.start, origin);
    return (struct stack_use){.is_guarded = true,
                              .jumped_guard = !stack.is_main_stack &&
                                              goes_on_below(thread, floor, deepest, origin),
                              .is_main = stack.is_main_stack,
                              .limit = limit_of(thread),
                              .peak = origin - deepest,
                              .headroom = deepest - floor,
                              /* A thread's mapping may have merged with the one above it. */
                              .size = (stack.is_main_stack ? stack.end : origin) - floor};
}

uintptr_t other_stack_top(pid_t thread, uintptr_t origin, uintptr_t stack_pointer) {
    if (origin - stack_pointer < (uintptr_t)getpagesize() * 4)
        return 0;
    struct mapping here = surroundings_of(thread, stack_pointer).here;
    return here.is_writable && (origin <= here.start || origin > here.end) ? here.end : 0;
}

bool is_stack_overflow(pid_t thread, uintptr_t address, uintptr_t stack_pointer) {
    struct surroundings around = surroundings_of(thread, stack_pointer);
    bool is_near = address + FURTHEST_PROBE >= stack_pointer;
    if (!around.here.is_writable)
        return !address || is_near;
    if (!address)
        return stack_pointer - floor_of(thread, around.here) < LARGEST_SIGNAL_FRAME;
    /* Runtimes also fault on purpose, and such a page may happen to lie near. */
    uintptr_t guard_start = around.below.is_writable ? around.below.end : around.below.start;
    return is_near && address < around.here.start && address >= guard_start;
}
