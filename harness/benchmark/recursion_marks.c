#include "benchmark/recursion_marks.h"

#include "base/memory.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

static bool *all_false(size_t count) {
    return memset(resize(NULL, count + 1, sizeof(bool)), 0, count + 1);
}

/* The position of the function that the instruction enters at its start, or NONE. */
static size_t callee_of(struct listing listing, const struct instruction *instruction) {
    for (size_t i = 0; i < listing.count && instruction->target; i++)
        if (same_text(listing.items[i].name, instruction->target) &&
            (instruction->target_address == NONE ||
             instruction->target_address == listing.items[i].items[0].address))
            return i;
    return NONE;
}

static bool calls_lead_to(struct listing listing, size_t from, size_t to, bool *seen) {
    if (from == to)
        return true;
    if (from == NONE || seen[from])
        return false;
    seen[from] = true;
    for (size_t i = 0; i < listing.items[from].count; i++)
        if (calls_lead_to(listing, callee_of(listing, &listing.items[from].items[i]), to, seen))
            return true;
    return false;
}

/* The position that the instruction jumps to within its own function, or NONE. */
static size_t landing_of(const struct routine *routine, const struct instruction *instruction) {
    bool stays = (instruction->flow == FLOW_JUMP || instruction->flow == FLOW_BRANCH) &&
                 same_text(instruction->target, routine->name);
    for (size_t i = 0; i < routine->count && stays; i++)
        if (routine->items[i].address == instruction->target_address)
            return i;
    return NONE;
}

static bool flow_leads_to(const struct routine *routine, size_t from, size_t to, bool *seen) {
    for (; from < routine->count && !seen[from]; from++) {
        const struct instruction *instruction = &routine->items[from];
        seen[from] = true;
        if (from == to || flow_leads_to(routine, landing_of(routine, instruction), to, seen))
            return true;
        if (instruction->flow == FLOW_JUMP || instruction->flow == FLOW_RETURN)
            break;
    }
    return false;
}

static enum mark mark_of(struct listing listing, size_t caller, size_t position) {
    const struct routine *routine = &listing.items[caller];
    const struct instruction *instruction = &routine->items[position];
    bool is_call = instruction->flow == FLOW_CALL;
    if (instruction->flow == FLOW_ON || instruction->flow == FLOW_RETURN)
        return MARK_NONE;
    if (!instruction->target)
        return is_call ? MARK_POINTER_CALL : MARK_POINTER_JUMP;
    size_t landing = landing_of(routine, instruction);
    bool *seen = all_false(landing == NONE ? listing.count : routine->count);
    enum mark mark = MARK_NONE;
    /* A jump back to a shared ending is no loop. */
    if (landing <= position && flow_leads_to(routine, landing, position, seen))
        mark = MARK_LOOP;
    else if (landing == NONE &&
             calls_lead_to(listing, callee_of(listing, instruction), caller, seen))
        mark = is_call ? MARK_RECURSIVE_CALL : MARK_TAIL_JUMP;
    free(seen);
    return mark;
}

static bool has_mark(const struct routine *routine, enum mark mark) {
    for (size_t i = 0; i < routine->count; i++)
        if (routine->items[i].mark == mark)
            return true;
    return false;
}

static bool is_called_directly(struct listing listing, size_t callee) {
    for (size_t r = 0; r < listing.count; r++)
        for (size_t i = 0; i < listing.items[r].count; i++)
            if (r != callee && callee_of(listing, &listing.items[r].items[i]) == callee)
                return true;
    return false;
}

void mark_recursion(struct listing listing) {
    bool recurses = false, uses_pointers = false, shows_any = false;
    for (size_t r = 0; r < listing.count; r++) {
        struct routine *routine = &listing.items[r];
        for (size_t i = 0; i < routine->count; i++)
            routine->items[i].mark = mark_of(listing, r, i);
        routine->is_shown =
            has_mark(routine, MARK_RECURSIVE_CALL) || has_mark(routine, MARK_TAIL_JUMP);
        recurses |= routine->is_shown;
        if (has_mark(routine, MARK_POINTER_CALL) || has_mark(routine, MARK_POINTER_JUMP))
            routine->is_shown = uses_pointers = true;
    }
    for (size_t r = 0; r < listing.count; r++) {
        struct routine *each = &listing.items[r];
        /* What nothing calls by name is what those pointers lead to, such as a trampoline's step.
         */
        each->is_shown |= (uses_pointers && !is_called_directly(listing, r)) ||
                          (!recurses && has_mark(each, MARK_LOOP));
        shows_any |= each->is_shown;
    }
    for (size_t r = 0; r < listing.count && !shows_any; r++)
        listing.items[r].is_shown = true;
}
