#include "program/tracer/stack_watch.h"

#include "base/memory.h"
#include "program/tracer/hidden_stacks.h"
#include "program/tracer/own_stacks.h"
#include "program/tracer/registers.h"
#include "program/tracer/stacks.h"

#include <stdlib.h>

enum {
    /* Measuring a stack is slow, and a program may switch stacks millions of times. After this many
     * measurements, a known stack is measured again only before it is discarded. */
    MOST_COROUTINE_MEASUREMENTS = 20,
    /* On a stack that holds a recursion, the frames above the recursion are taken to need no more
     * than this. The same goes for the frames below it. */
    OTHER_FRAMES_BYTES = 16 * 1024,
    /* A known stack that is given this as its process matches no lookup. */
    NO_PROCESS = 0,
};

enum stack_role { THREAD_STACK, COROUTINE_STACK, SIGNAL_STACK };

void stack_watch_free(struct stack_watch *watch) {
    free(watch->known.items);
    free(watch->mapped_blocks.items);
}

static bool is_measured(const struct stack_watch *watch, const struct thread *thread) {
    return thread->stack_origin != 0 && watch->launch->limits.stack_bytes != 0;
}

bool needs_guards(const struct stack_watch *watch, const struct thread *thread) {
    return is_measured(watch, thread) && !thread->checks_own_stacks;
}

/* ---- The list of known stacks */

/* Returns NULL if no known stack holds the address. */
static const struct known_stack *known_stack_at(const struct stack_watch *watch, pid_t process,
                                                uintptr_t address) {
    for (size_t i = 0; i < watch->known.count; i++) {
        const struct known_stack *stack = &watch->known.items[i];
        if (stack->process == process && range_holds(stack->range, address))
            return stack;
    }
    return NULL;
}

static bool stack_overlaps(struct known_stack stack, pid_t process, struct address_range range) {
    return stack.process == process && ranges_overlap(stack.range, range);
}

void remember_thread_stack(struct stack_watch *watch, const struct thread *thread) {
    uintptr_t bottom = start_of_mapping(thread->id, thread->stack_origin - 1);
    struct known_stack stack = {.process = thread->process,
                                .range = {bottom, thread->stack_origin}};
    APPEND(watch->known, stack);
}

void forget_stacks(struct stack_watch *watch, pid_t process, struct address_range range) {
    /* The last stack fills each gap. Going backwards means that it has been looked at already. */
    for (size_t remaining = watch->known.count; remaining > 0; remaining--) {
        struct known_stack *stack = &watch->known.items[remaining - 1];
        if (stack_overlaps(*stack, process, range)) {
            watch->known.count--;
            *stack = watch->known.items[watch->known.count];
        }
    }
}

/* ---- Measuring one stack */

static void add_to_report(struct stack_watch *watch, struct stack_use use, enum stack_role role) {
    struct tracer_report *report = watch->report;
    if (use.is_main && use.main_limit != watch->launch->limits.stack_bytes)
        report->changed_limit = use.main_limit;
    /* A signal stack has to hold only one handler, and is often no larger than that needs. */
    if (role != SIGNAL_STACK && use.headroom < report->least_room)
        report->least_room = use.headroom;
    if (use.peak > use.headroom)
        report->fills_half_a_stack = true;
    if (use.recursion.depth_bytes > report->recursion.depth_bytes)
        report->recursion = use.recursion;
    if (use.peak > report->peak_stack) {
        report->peak_stack = use.peak;
        report->headroom = use.headroom;
        report->reserve = use.size - use.headroom - use.peak;
        report->own_stack_bytes = use.is_main ? 0 : use.size;
    }
}

/* Measures the stack that starts at `origin`, and adds it to the report and to the known stacks.
 * Returns whether the stack counts as guarded. A stack with no guard is not added. Neither is one
 * that is no longer mapped, as in a dying process, but that one counts as guarded. */
static bool record_stack(struct stack_watch *watch, const struct thread *thread, uintptr_t origin,
                         enum stack_role role) {
    struct stack_use use = read_stack_use(thread->id, origin);
    if (use.jumped_guard)
        watch->saw_jump_over_guard = true;
    bool has_figures = use.size != 0;
    if (!has_figures)
        return use.is_guarded;

    add_to_report(watch, use, role);
    if (!use.is_main && !known_stack_at(watch, thread->process, origin - 1)) {
        struct known_stack stack = {.process = thread->process,
                                    .range = {origin - use.size, origin},
                                    .is_coroutine = role == COROUTINE_STACK};
        APPEND(watch->known, stack);
    }
    return true;
}

void look_for_jit_code(struct stack_watch *watch, const struct thread *thread) {
    /* A JIT compiler makes the size of frames vary between runs only if it works in the background.
     * Reading the mappings is slow, so that is skipped for a program with only one thread. */
    struct tracer_report *report = watch->report;
    if (report->has_threads && !report->maps_code)
        report->maps_code = has_code_in_memory_file(thread->id);
}

void measure_thread_stack(struct stack_watch *watch, const struct thread *thread) {
    if (!is_measured(watch, thread))
        return;
    look_for_jit_code(watch, thread);
    bool is_guarded = record_stack(watch, thread, thread->stack_origin, THREAD_STACK);
    if (!is_guarded && needs_guards(watch, thread))
        watch->report->has_unguarded_thread = true;
}

/* ---- Coroutines and signal handlers that are seen in use */

static bool is_on_signal_stack(const struct thread *thread, uintptr_t stack_pointer) {
    struct own_stack stack = thread->signal_stack;
    return stack_pointer >= stack.bottom && stack_pointer - stack.bottom < stack.size;
}

static bool has_measured_enough_coroutines(const struct stack_watch *watch) {
    return watch->coroutine_measurements >= MOST_COROUTINE_MEASUREMENTS;
}

void look_for_coroutine(struct stack_watch *watch, const struct thread *thread) {
    /* posix_spawn runs its child on a small stack with no guard, but only as far as exec. */
    if (!needs_guards(watch, thread) || thread->borrows_stack)
        return;
    /* One stack without a guard is enough to cast doubt on the run. */
    if (watch->report->has_unguarded_coroutine)
        return;
    uintptr_t stack_pointer = stack_pointer_of(thread->id);
    if (has_measured_enough_coroutines(watch) &&
        known_stack_at(watch, thread->process, stack_pointer))
        return;
    uintptr_t top = top_of_other_stack(thread->id, thread->stack_origin, stack_pointer);
    if (!top)
        return;

    watch->coroutine_measurements++;
    enum stack_role role =
        is_on_signal_stack(thread, stack_pointer) ? SIGNAL_STACK : COROUTINE_STACK;
    bool is_guarded = record_stack(watch, thread, top, role);
    if (!is_guarded)
        watch->report->has_unguarded_coroutine = true;
}

void note_stack_switch(struct stack_watch *watch, const struct thread *thread,
                       struct own_stack entered) {
    struct tracer_report *report = watch->report;
    /* A stack that is cut from a block has no guard of its own, and so is not measured. */
    if (is_cut_from_a_block(thread->id, entered)) {
        report->has_unguarded_coroutine = true;
    } else if (entered.size) {
        uintptr_t top = entered.bottom + entered.size;
        bool is_guarded = record_stack(watch, thread, top, COROUTINE_STACK);
        if (!is_guarded)
            report->has_unguarded_coroutine = true;
    }

    /* Many programs set up a signal stack and never use it, so one is checked only while in use. */
    bool uses_signal_stack =
        thread->signal_stack.size && is_on_signal_stack(thread, stack_pointer_of(thread->id));
    if (uses_signal_stack && is_cut_from_a_block(thread->id, thread->signal_stack))
        report->has_unguarded_coroutine = true;

    look_for_coroutine(watch, thread);
}

/* ---- Stacks that are found only by scanning memory */

void remember_mapped_block(struct stack_watch *watch, struct address_range block) {
    APPEND(watch->mapped_blocks, block);
}

/* Returns the end of the block of memory that holds a recursion. The latest mmap that returned this
 * memory is a better guide than the mapping, which may have merged with the one above it. */
static uintptr_t end_of_block(const struct stack_watch *watch, struct recursion_remains recursion) {
    for (size_t remaining = watch->mapped_blocks.count; remaining > 0; remaining--) {
        struct address_range block = watch->mapped_blocks.items[remaining - 1];
        if (range_holds(block, recursion.deepest))
            return block.end;
    }
    return recursion.mapping_end;
}

/* Whether the block that ends at `top` has a guard, and holds this recursion's stack and nothing
 * else. If the block held more, the guard might lie below some other stack or data. */
static bool is_alone_in_guarded_block(pid_t thread, struct recursion_remains recursion,
                                      uintptr_t top) {
    struct stack_use use = read_stack_use(thread, top);
    bool has_figures = use.size != 0;
    if (!has_figures)
        return false;
    bool starts_near_top = recursion_reaches_up_to(thread, recursion, top - OTHER_FRAMES_BYTES);
    uintptr_t deepest_word = top - use.peak;
    bool has_nothing_below = deepest_word + OTHER_FRAMES_BYTES >= recursion.deepest;
    return starts_near_top && has_nothing_below;
}

static void record_hidden_stack(struct stack_watch *watch, const struct thread *thread,
                                struct recursion_remains recursion, uintptr_t top) {
    watch->report->found_hidden_stack = true;
    if (is_alone_in_guarded_block(thread->id, recursion, top))
        record_stack(watch, thread, top, COROUTINE_STACK);
    else
        watch->report->has_unguarded_coroutine = true;
}

/* Records each recursion in the range that is not on a known stack. */
static void scan_for_hidden_stacks(struct stack_watch *watch, const struct thread *thread,
                                   struct address_range range) {
    struct address_range unscanned = range;
    struct recursion_remains recursion;
    while (find_recursion(thread->id, unscanned, &recursion)) {
        const struct known_stack *known = known_stack_at(watch, thread->process, recursion.deepest);
        if (known) {
            unscanned.start = known->range.end;
        } else {
            uintptr_t top = end_of_block(watch, recursion);
            record_hidden_stack(watch, thread, recursion, top);
            unscanned.start = top;
        }
    }
}

/* ---- Memory that is about to be discarded */

static void measure_known_coroutines(struct stack_watch *watch, const struct thread *thread,
                                     struct address_range range) {
    for (size_t i = 0; i < watch->known.count; i++) {
        /* This is a copy, because record_stack may add to the list and so move it. */
        struct known_stack stack = watch->known.items[i];
        if (!stack.is_coroutine || !stack_overlaps(stack, thread->process, range))
            continue;
        bool is_guarded = record_stack(watch, thread, stack.range.end, COROUTINE_STACK);
        /* A program may remove a guard before it frees the stack, which then cannot be measured. If
         * measurements have been skipped, its peak may have been missed. It then stops counting as
         * known, so that the scan reports any recursion on it. */
        if (!is_guarded && has_measured_enough_coroutines(watch))
            watch->known.items[i].process = NO_PROCESS;
    }
}

void measure_before_discarding(struct stack_watch *watch, const struct thread *thread,
                               struct address_range range) {
    /* A child of vfork discards nothing, because the memory is its parent's. */
    if (!needs_guards(watch, thread) || thread->borrows_stack)
        return;
    measure_known_coroutines(watch, thread, range);
    if (watch->launch->scans_memory)
        scan_for_hidden_stacks(watch, thread, range);
}
