#include "program/tracer/stacks.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/tracer/recursion_bottom.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Code may touch the stack this far below the stack pointer. The JVM does so, to check that
     * there is room. */
    FURTHEST_TOUCH_BYTES = 256 * 1024,
    LARGEST_SIGNAL_FRAME_BYTES = 32 * 1024,
    /* A stack pointer within this many pages of its origin is taken to be on the same stack, which
     * saves reading the mappings. */
    SAME_STACK_PAGES = 4,
    /* The search for frames below a guard reads this much of the deep end of a stack. */
    MOST_SEARCHED_BYTES = 2 * 1024 * 1024,
    /* It tries this many of the deepest words that could be return addresses. */
    MOST_TRIED_WORDS = 16,
    /* A program has no code below this, so a smaller word is not a return address. */
    LOWEST_ADDRESS = 64 * 1024,
};

/* Either is all zeros if there is no such mapping. */
struct surroundings {
    struct mapping here;  /* the mapping that holds an address */
    struct mapping below; /* the nearest one that lies wholly below that address */
};

static struct surroundings surroundings_in(struct mappings mappings, uintptr_t address) {
    struct surroundings found = {0};
    for (size_t i = 0; i < mappings.count; i++) {
        struct mapping mapping = mappings.items[i];
        if (mapping.range.start > address)
            break;
        if (mapping.range.end > address)
            found.here = mapping;
        else
            found.below = mapping;
    }
    return found;
}

static struct surroundings surroundings_of(pid_t thread, uintptr_t address) {
    struct mappings mappings = mappings_of(thread);
    struct surroundings found = surroundings_in(mappings, address);
    free(mappings.items);
    return found;
}

static size_t main_stack_limit_of(pid_t thread) {
    struct rlimit limit = {0};
    prlimit(thread, RLIMIT_STACK, NULL, &limit);
    return limit.rlim_cur;
}

static uintptr_t floor_of(pid_t thread, struct mapping stack) {
    if (!stack.is_main_stack)
        return stack.range.start;
    /* The main stack's mapping grows on demand, as far as its limit. */
    size_t limit = main_stack_limit_of(thread);
    bool is_unlimited = limit >= stack.range.end;
    if (is_unlimited)
        return 0;
    /* The mapping is larger than the limit if the program has lowered that since. */
    return MIN(stack.range.end - limit, stack.range.start);
}

/* Returns the address of the lowest word that is not zero, or the end of the range if all are. */
static uintptr_t find_deepest_word(pid_t thread, struct address_range range) {
    uintptr_t words[2048];
    struct address_range unread = {skip_untouched_pages(thread, range), range.end};
    while (unread.start < unread.end) {
        size_t count = read_words(thread, unread, words, COUNT_OF(words));
        for (size_t i = 0; i < count; i++)
            if (words[i] != 0)
                return unread.start + i * sizeof *words;
        unread.start += sizeof words;
    }
    return range.end;
}

/* Returns how many bytes above words[index] the same word next stands, or 0 if it does not. */
static size_t bytes_to_next_copy(const uintptr_t *words, size_t count, size_t index) {
    for (size_t next = index + 1; next < count; next++)
        if (words[next] == words[index])
            return (next - index) * sizeof *words;
    return 0;
}

static bool memory_holds_word(pid_t thread, uintptr_t address, uintptr_t expected) {
    uintptr_t word = 0;
    read_memory(thread, address, &word, sizeof word);
    return CODE_ADDRESS_IN(word) == expected;
}

/* On a stack that the tracer did not place, a large frame can step over the guard into other
 * memory. A recursion leaves the same return address in each of its frames. So this takes a word
 * that repeats at the deep end of the stack, works out where the frame below would have had it, and
 * looks for it there, if that is below the floor. */
static bool has_frames_below_floor(pid_t thread, uintptr_t floor, uintptr_t deepest,
                                   uintptr_t origin) {
    size_t searched_bytes = MIN(origin - deepest, MOST_SEARCHED_BYTES);
    /* No frame that fits in the searched part could have crossed so much headroom. */
    size_t headroom = deepest - floor;
    if (headroom >= searched_bytes)
        return false;

    uintptr_t *words = resize(NULL, searched_bytes, 1);
    size_t count = read_memory(thread, deepest, words, searched_bytes) / sizeof *words;
    /* Where return addresses are signed, each frame has another signature. */
    for (size_t i = 0; i < count; i++)
        words[i] = CODE_ADDRESS_IN(words[i]);
    size_t tried_words = 0;
    bool is_found = false;
    for (size_t i = 0; i < count && tried_words < MOST_TRIED_WORDS && !is_found; i++) {
        if (words[i] < LOWEST_ADDRESS)
            continue;
        tried_words++;
        size_t frame_bytes = bytes_to_next_copy(words, count, i);
        if (frame_bytes == 0)
            continue;
        uintptr_t address = deepest + i * sizeof *words;
        uintptr_t address_in_frame_below = address - frame_bytes;
        is_found = address_in_frame_below < floor &&
                   memory_holds_word(thread, address_in_frame_below, words[i]);
    }
    free(words);
    return is_found;
}

static bool has_guard(struct surroundings stack) {
    if (stack.here.is_main_stack)
        return true;
    /* A mere gap is no guard, since the kernel may put another mapping there. */
    bool is_adjacent = stack.below.range.end == stack.here.range.start;
    return is_adjacent && !stack.below.is_readable;
}

static struct stack_use stack_use_in(pid_t thread, struct mappings mappings, uintptr_t origin) {
    /* The origin itself may be just past the end of the stack's mapping. */
    struct surroundings around = surroundings_in(mappings, origin - 1);
    struct mapping stack = around.here;
    /* A process that is dying has no mappings. That is no reason to say that it lacks a guard. */
    bool is_mapped = stack.range.end != 0;
    if (!is_mapped)
        return (struct stack_use){.is_guarded = true};
    if (!has_guard(around))
        return (struct stack_use){.is_guarded = false};

    uintptr_t floor = floor_of(thread, stack);
    uintptr_t deepest =
        find_deepest_word(thread, (struct address_range){stack.range.start, origin});
    struct stack_use use = {.is_guarded = true,
                            .is_main = stack.is_main_stack,
                            .peak = origin - deepest,
                            .headroom = deepest - floor,
                            .main_limit = main_stack_limit_of(thread)};
    use.recursion =
        find_recursion_bottom(thread, mappings, (struct address_range){deepest, origin});
    if (stack.is_main_stack) {
        use.size = stack.range.end - floor;
    } else {
        /* The end of this mapping says nothing, since it may have merged with the one above. */
        use.size = origin - floor;
        use.jumped_guard = has_frames_below_floor(thread, floor, deepest, origin);
    }
    return use;
}

struct stack_use read_stack_use(pid_t thread, uintptr_t origin) {
    struct mappings mappings = mappings_of(thread);
    struct stack_use use = stack_use_in(thread, mappings, origin);
    free(mappings.items);
    return use;
}

uintptr_t start_of_mapping(pid_t thread, uintptr_t address) {
    return surroundings_of(thread, address).here.range.start;
}

bool has_memory_below(pid_t thread, uintptr_t address) {
    struct mapping mapping = surroundings_of(thread, address).here;
    return mapping.is_writable && address - mapping.range.start >= (uintptr_t)getpagesize();
}

uintptr_t top_of_other_stack(pid_t thread, uintptr_t origin, uintptr_t stack_pointer) {
    size_t same_stack_bytes = SAME_STACK_PAGES * (size_t)getpagesize();
    if (stack_pointer <= origin && origin - stack_pointer < same_stack_bytes)
        return 0;
    struct mapping mapping = surroundings_of(thread, stack_pointer).here;
    bool is_original_stack = range_holds(mapping.range, origin - 1);
    if (!mapping.is_writable || is_original_stack)
        return 0;
    return mapping.range.end;
}

bool is_fault_past_stack_end(pid_t thread, uintptr_t fault_address, uintptr_t stack_pointer) {
    bool is_far_below_stack_pointer = fault_address + FURTHEST_TOUCH_BYTES < stack_pointer;
    if (is_far_below_stack_pointer)
        return false;
    struct surroundings around = surroundings_of(thread, stack_pointer);
    bool has_left_the_stack = !around.here.is_writable;
    if (has_left_the_stack)
        return true;

    /* The stack pointer is still on the stack, so the fault must be in the guard: the gap below the
     * stack, and the next mapping if that is not writable. Runtimes also fault on purpose, on pages
     * that may happen to lie near. */
    struct address_range guard = {.start = around.below.range.start,
                                  .end = around.here.range.start};
    if (around.below.is_writable)
        guard.start = around.below.range.end;
    return range_holds(guard, fault_address);
}

bool lacks_room_for_signal_frame(pid_t thread, uintptr_t stack_pointer) {
    struct mapping stack = surroundings_of(thread, stack_pointer).here;
    bool has_left_the_stack = !stack.is_writable;
    if (has_left_the_stack)
        return true;
    return stack_pointer - floor_of(thread, stack) < LARGEST_SIGNAL_FRAME_BYTES;
}
