#include "program/tracer/unknown_reports.h"

#include "base/hash.h"
#include "base/note.h"

#include <ctype.h>
#include <string.h>

enum {
    /* The second word of a phrase starts within this many bytes of the word "stack". */
    PHRASE_BYTES = 32,
    /* Some runtimes print only ten frames, and a cycle may have several functions. */
    REPEATS_OF_A_FRAME = 3,
    /* Each line is compared with this many of the lines before it. */
    REMEMBERED_LINES = 64,
};

/* Whether one of these words comes soon after `start`, on the same line. */
static bool has_word_of_fullness(const char *start) {
    static const char *const words[] = {"overflow", "exhaust",   "exceed", "limit",
                                        "too deep", "too large", "is full"};
    for (size_t offset = 0; offset < PHRASE_BYTES; offset++) {
        if (start[offset] == '\0' || start[offset] == '\n')
            return false;
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (strncasecmp(start + offset, words[i], strlen(words[i])) == 0)
                return true;
    }
    return false;
}

/* `stack` points at that word. The phrase may be "Out of stack space", "StackOverflowError" or
 * "call stack exhausted". */
static bool says_stack_is_full(const char *text, const char *stack) {
    static const char out_of[] = "out of ";
    size_t length = strlen(out_of);
    if ((size_t)(stack - text) >= length && strncasecmp(stack - length, out_of, length) == 0)
        return true;
    return has_word_of_fullness(stack);
}

const char *find_words_of_full_stack(const char *text) {
    const char *stack = strcasestr(text, "stack");
    while (stack && !says_stack_is_full(text, stack))
        stack = strcasestr(stack + 1, "stack");
    return stack;
}

/* The frames of a recursion differ in their numbers and addresses, so only letters count, and not
 * those of hexadecimal numbers. Returns 0 for a line that has no others. */
static uint64_t hash_of_letters(const char *line, size_t length) {
    uint64_t hash = 0;
    bool is_in_number = false;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)line[i];
        if (isdigit(byte))
            is_in_number = true;
        else if (!isalpha(byte))
            is_in_number = false;
        else if (!is_in_number)
            hash = hash_with(hash, byte);
    }
    return hash;
}

static size_t count_copies(const uint64_t *hashes, uint64_t hash) {
    size_t copies = 0;
    for (size_t i = 0; i < REMEMBERED_LINES; i++)
        if (hashes[i] == hash)
            copies++;
    return copies;
}

/* A frame is indented or numbered. That leaves out a parser that repeats its own complaint. */
static bool may_be_a_frame(const char *line) {
    return isblank((unsigned char)line[0]) || line[0] == '#' || line[0] == '[';
}

static bool repeats_a_frame(const char *text) {
    uint64_t hashes[REMEMBERED_LINES] = {0};
    size_t lines = 0;
    for (const char *newline = strchr(text, '\n'); newline; newline = strchr(newline + 1, '\n')) {
        const char *line = newline + 1;
        uint64_t hash = hash_of_letters(line, strcspn(line, "\n"));
        if (hash == 0 || !may_be_a_frame(line))
            continue;
        hashes[lines % REMEMBERED_LINES] = hash;
        lines++;
        if (count_copies(hashes, hash) >= REPEATS_OF_A_FRAME)
            return true;
    }
    return false;
}

bool looks_uncaught(const char *text) {
    return strcasestr(text, "uncaught") || strcasestr(text, "unhandled") || repeats_a_frame(text);
}
