#include "program/tracer/hidden_stacks.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/tracer/unwind.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A stored backtrace repeats too, but more closely or not as often. */
    SMALLEST_SPACING = 16,
    ENOUGH_FRAMES = 32,
    ENOUGH_LARGE_FRAMES = 4,
    /* ... if they fill this much. */
    DEEP_BYTES = 16 * 1024,
    CHAINS = 1021,
};

/* The latest places at which one word stands at equal spacing. */
struct chain {
    uintptr_t word, last, spacing, count;
};

static bool is_code(struct mappings mappings, uintptr_t address) {
    size_t low = 0, high = mappings.count;
    while (high - low > 1)
        *(mappings.items[(low + high) / 2].start <= address ? &low : &high) = (low + high) / 2;
    return mappings.items[low].is_code && address - mappings.items[low].start <
                                              mappings.items[low].end - mappings.items[low].start;
}

/* Returns whether the chain has just become long enough. */
static bool extend(struct chain *chain, uintptr_t word, uintptr_t address) {
    uintptr_t spacing = address - chain->last;
    uintptr_t count = chain->word != word ? 1 : spacing == chain->spacing ? chain->count + 1 : 2;
    *chain = (struct chain){word, address, spacing, count};
    return spacing >= SMALLEST_SPACING &&
           (count == ENOUGH_FRAMES || (count >= ENOUGH_LARGE_FRAMES && count < ENOUGH_FRAMES &&
                                       count * spacing >= DEEP_BYTES));
}

/* A table of function pointers looks alike, since a function may start right after a call that
 * never returns. So does an interpreter's list of labels, but its own frame would not fit between
 * them. */
static bool is_return_address(pid_t thread, uintptr_t address, size_t spacing) {
    unsigned char code[LONGEST_CALL_BYTES];
    if (read_memory(thread, address - sizeof code, code, sizeof code) != sizeof code ||
        !arch_ends_with_call(code))
        return false;
    size_t bytes = frame_bytes_at(thread, address);
    return bytes == SIZE_MAX || (bytes > sizeof address && bytes <= spacing);
}

/* An array of structs may hold one stale return address in its padding, but not its caller's. */
static bool has_a_caller(pid_t thread, struct mappings all, struct chain chain) {
    size_t bytes = frame_bytes_at(thread, chain.word);
    if (!FRAME_STARTS_WITH_RETURN_ADDRESS || bytes == SIZE_MAX)
        return true;
    uintptr_t word = 0;
    read_memory(thread, chain.last - chain.spacing + bytes, &word, sizeof word);
    return is_code(all, word);
}

bool reaches_up_to(pid_t thread, struct recursion_remains remains, uintptr_t address) {
    uintptr_t frames =
                  address > remains.deepest ? (address - remains.deepest) / remains.spacing : 0,
              word = 0;
    read_memory(thread, remains.deepest + frames * remains.spacing, &word, sizeof word);
    return CODE_ADDRESS_IN(word) == remains.return_address;
}

static struct recursion_remains search_mapping(pid_t thread, struct mappings all,
                                               struct mapping mapping, uintptr_t start,
                                               uintptr_t end) {
    static uintptr_t words[32768];
    struct chain chains[CHAINS] = {{0}};
    uintptr_t rejected = 0;
    for (uintptr_t at = start; (at = first_touched_page(thread, at, end)) < end;
         at += sizeof words) {
        size_t bytes =
            read_memory(thread, at, words, end - at < sizeof words ? end - at : sizeof words);
        for (size_t i = 0; i < bytes / sizeof *words; i++) {
            uintptr_t word = CODE_ADDRESS_IN(words[i]);
            if (word < all.items[0].start || word == rejected || !is_code(all, word) ||
                !extend(&chains[word % CHAINS], word, at + i * sizeof *words))
                continue;
            struct chain chain = chains[word % CHAINS];
            if (!is_return_address(thread, word, chain.spacing))
                rejected = word;
            else if (has_a_caller(thread, all, chain))
                return (struct recursion_remains){chain.last - (chain.count - 1) * chain.spacing,
                                                  word, chain.spacing, mapping};
        }
    }
    return (struct recursion_remains){0};
}

struct recursion_remains find_recursion(pid_t thread, uintptr_t start, uintptr_t end) {
    struct mappings all = mappings_of(thread);
    struct recursion_remains found = {0};
    for (const struct mapping *each = all.items; each < all.items + all.count && !found.deepest;
         each++)
        if (each->is_writable && !each->is_main_stack && each->start < end && each->end > start)
            found = search_mapping(thread, all, *each, each->start > start ? each->start : start,
                                   each->end < end ? each->end : end);
    free(all.items);
    return found;
}
