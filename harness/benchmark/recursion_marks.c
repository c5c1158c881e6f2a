/* Marks an instruction by following control from it, to see whether control can come back. Between
 * routines that makes a recursion, and within one routine it makes a loop.
 *
 * Routines and instructions are known here by their positions in their lists. */
#include "benchmark/recursion_marks.h"

#include "base/memory.h"
#include "base/names.h"

#include <stdlib.h>

/* The caller frees the flags. */
static bool *new_false_flags(size_t count) {
    bool *flags = zeroed_array(count, sizeof *flags);
    return flags;
}

/* ---- Between routines */

/* The routine that the instruction enters at its start, by a call or a jump; or NONE. */
static size_t callee_of(struct listing listing, const struct instruction *instruction) {
    if (!instruction->target)
        return NONE;
    for (size_t i = 0; i < listing.count; i++) {
        const struct routine *routine = &listing.items[i];
        bool goes_to_start = instruction->target_address == NONE ||
                             instruction->target_address == routine->items[0].address;
        if (goes_to_start && same_text(routine->name, instruction->target))
            return i;
    }
    return NONE;
}

/* A depth-first search. `from` may be NONE. `visited` has a flag for each routine. */
static bool calls_lead_to(struct listing listing, size_t from, size_t to, bool *visited) {
    if (from == to)
        return true;
    if (from == NONE || visited[from])
        return false;
    visited[from] = true;
    const struct routine *routine = &listing.items[from];
    for (size_t i = 0; i < routine->count; i++)
        if (calls_lead_to(listing, callee_of(listing, &routine->items[i]), to, visited))
            return true;
    return false;
}

/* Whether the routine that the instruction enters is its own, or leads back to its own. */
static bool is_recursive(struct listing listing, size_t own_routine,
                         const struct instruction *instruction) {
    bool *visited = new_false_flags(listing.count);
    bool leads_back = calls_lead_to(listing, callee_of(listing, instruction), own_routine, visited);
    free(visited);
    return leads_back;
}

/* ---- Within one routine */

/* The instruction in the same routine that a jump or branch lands on, or NONE. */
static size_t landing_of(const struct routine *routine, const struct instruction *instruction) {
    if (instruction->flow != FLOW_JUMP && instruction->flow != FLOW_BRANCH)
        return NONE;
    if (!same_text(instruction->target, routine->name))
        return NONE;
    for (size_t i = 0; i < routine->count; i++)
        if (routine->items[i].address == instruction->target_address)
            return i;
    return NONE;
}

/* A depth-first search, which reads on from `from` and follows each jump and branch on the way.
 * `from` may be NONE. `visited` has a flag for each instruction. */
static bool flow_leads_to(const struct routine *routine, size_t from, size_t to, bool *visited) {
    for (size_t i = from; i < routine->count; i++) {
        if (visited[i])
            return false;
        visited[i] = true;
        const struct instruction *instruction = &routine->items[i];
        if (i == to || flow_leads_to(routine, landing_of(routine, instruction), to, visited))
            return true;
        if (instruction->flow == FLOW_JUMP || instruction->flow == FLOW_RETURN)
            return false;
    }
    return false;
}

/* A jump backwards need not make a loop: it may lead to a return that several paths share. It
 * closes a loop only if control can get from its landing to the jump again. */
static bool closes_loop(const struct routine *routine, size_t jump, size_t landing) {
    if (landing > jump)
        return false;
    bool *visited = new_false_flags(routine->count);
    bool leads_back = flow_leads_to(routine, landing, jump, visited);
    free(visited);
    return leads_back;
}

/* ---- Marking, and choosing what to show */

static enum mark mark_of(struct listing listing, size_t routine_position, size_t position) {
    const struct routine *routine = &listing.items[routine_position];
    const struct instruction *instruction = &routine->items[position];
    if (instruction->flow == FLOW_ON || instruction->flow == FLOW_RETURN)
        return MARK_NONE;

    bool is_call = instruction->flow == FLOW_CALL;
    if (!instruction->target)
        return is_call ? MARK_POINTER_CALL : MARK_POINTER_JUMP;

    size_t landing = landing_of(routine, instruction);
    if (landing != NONE)
        return closes_loop(routine, position, landing) ? MARK_LOOP : MARK_NONE;
    if (is_recursive(listing, routine_position, instruction))
        return is_call ? MARK_RECURSIVE_CALL : MARK_TAIL_JUMP;
    return MARK_NONE;
}

static bool has_mark(const struct routine *routine, enum mark mark) {
    for (size_t i = 0; i < routine->count; i++)
        if (routine->items[i].mark == mark)
            return true;
    return false;
}

static bool recurses(const struct routine *routine) {
    return has_mark(routine, MARK_RECURSIVE_CALL) || has_mark(routine, MARK_TAIL_JUMP);
}

static bool uses_pointer(const struct routine *routine) {
    return has_mark(routine, MARK_POINTER_CALL) || has_mark(routine, MARK_POINTER_JUMP);
}

static bool is_called_by_another(struct listing listing, size_t callee) {
    for (size_t caller = 0; caller < listing.count; caller++) {
        if (caller == callee)
            continue;
        const struct routine *routine = &listing.items[caller];
        for (size_t i = 0; i < routine->count; i++)
            if (callee_of(listing, &routine->items[i]) == callee)
                return true;
    }
    return false;
}

static void choose_routines_to_show(struct listing listing) {
    bool any_recurses = false;
    bool any_uses_pointer = false;
    for (size_t i = 0; i < listing.count; i++) {
        any_recurses |= recurses(&listing.items[i]);
        any_uses_pointer |= uses_pointer(&listing.items[i]);
    }

    bool any_is_shown = false;
    for (size_t i = 0; i < listing.count; i++) {
        struct routine *routine = &listing.items[i];
        /* A routine that no other calls by name, such as a trampoline's step, is presumably where
         * the pointers lead. */
        bool may_be_pointer_target = any_uses_pointer && !is_called_by_another(listing, i);
        bool loops_instead = !any_recurses && has_mark(routine, MARK_LOOP);
        routine->is_shown =
            recurses(routine) || uses_pointer(routine) || may_be_pointer_target || loops_instead;
        any_is_shown |= routine->is_shown;
    }

    if (!any_is_shown)
        for (size_t i = 0; i < listing.count; i++)
            listing.items[i].is_shown = true;
}

void mark_recursion(struct listing listing) {
    for (size_t position = 0; position < listing.count; position++) {
        struct routine *routine = &listing.items[position];
        for (size_t i = 0; i < routine->count; i++)
            routine->items[i].mark = mark_of(listing, position, i);
    }
    choose_routines_to_show(listing);
}
