/* The frames of run_call and call_with_padding lie on the measured stack, and the instructions of
 * counted_call are counted. So a change to those three can change the stored figures. */
#include "benchmark/worker/thread_stack.h"

#include "base/arch.h"
#include "benchmark/worker/faults.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* This is neither an address nor a small number, so no case writes the whole word by chance. */
#define PAINT UINT64_C(0xA5C3E1F097B4D26B)

enum {
    /* Painting this much is faster with huge pages. */
    WORTH_HUGE_PAGES_BYTES = 4 << 20,
    THREAD_LOCAL_ALIGNMENT = 64,
    STACK_ALIGNMENT = 16,
    SIDE_STACK_BYTES = 256 * 1024,
};

/* A function's spec.c is linked with its own copy of the function's sources, and so with a second
 * copy of their thread-local data. This is the size of that copy, which scripts/kit/cases.mk
 * supplies. The user's program would have only one, so the stack is made that much larger. */
extern const size_t spec_thread_local_bytes;

static struct thread_call call;
static bool callee_has_returned;
static char *floor_address, *paint_start, *entry;
static size_t page_bytes;
static sigset_t callers_signal_mask;
static _Alignas(STACK_ALIGNMENT) char side_stack[SIDE_STACK_BYTES];

static size_t rounded_down(size_t number, size_t unit) {
    return number - number % unit;
}

/* ---- What runs on the thread */

/* Callgrind is told this function's name, and counts only what runs inside it. */
__attribute__((noinline)) static void counted_call(void *argument, unsigned long n) {
    call.callee(argument, n);
    /* This stops the compiler from turning the call into a jump. */
    __asm__ volatile("" ::: "memory");
}

/* Every callee of this function starts at the same address, which is the entry. The padding leaves
 * room above the entry for run_call to change to the side stack without marking the paint. */
__attribute__((noinline)) static void call_with_padding(callee_fn *callee, void *argument) {
    char padding[32];
    callee(argument, call.n);
    /* This makes the compiler keep the padding until the callee has returned. */
    __asm__ volatile("" ::"r"(padding) : "memory");
}

static void paint_stack(void) {
    size_t usable_bytes = (size_t)(entry - floor_address);
    size_t unpainted_bytes = 0;
    if (call.painted_bytes < usable_bytes)
        unpainted_bytes = usable_bytes - call.painted_bytes;
    paint_start = floor_address + rounded_down(unpainted_bytes, page_bytes);

    size_t painted_bytes = (size_t)(entry - paint_start);
    if (painted_bytes >= WORTH_HUGE_PAGES_BYTES)
        madvise(paint_start, painted_bytes, MADV_HUGEPAGE);
    for (uint64_t *word = (uint64_t *)paint_start; word < (uint64_t *)entry; word++)
        *word = PAINT;
}

static void before_callee(void *unused) {
    (void)unused;
    faults_prepare_thread();
    sigprocmask(SIG_SETMASK, &callers_signal_mask, NULL);
    paint_stack();
    if (call.before)
        call.before();
}

static void after_callee(void *unused) {
    (void)unused;
    callee_has_returned = true;
    if (call.after)
        call.after();
}

/* This is the thread's start routine. It returns its argument, which nothing uses. */
static void *run_call(void *unused) {
    char *side_stack_top = side_stack + SIDE_STACK_BYTES;
    /* A first call, made in the same way as the real one, finds the entry. */
    call_with_padding(arch_store_stack_pointer, &entry);
    arch_call_on_stack(side_stack_top, before_callee, NULL);
    callee_fn *callee = call.counted ? counted_call : call.callee;
    call_with_padding(callee, call.argument);
    arch_call_on_stack(side_stack_top, after_callee, NULL);
    return unused;
}

/* ---- Starting the call */

/* This is run_call, with the type that arch_call_on_stack takes. */
static void run_call_on_this_thread(void *unused) {
    run_call(unused);
}

/* Returns false if the thread-local data does not fit in the stack. */
static bool run_call_on_new_thread(size_t stack_bytes) {
    /* libc refuses a stack below its minimum, so it is told of one that reaches into the guard. */
    size_t minimum_bytes = (size_t)PTHREAD_STACK_MIN;
    size_t missing_bytes = 0;
    if (stack_bytes < minimum_bytes)
        missing_bytes = minimum_bytes - stack_bytes;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, floor_address - missing_bytes, stack_bytes + missing_bytes);

    pthread_t thread;
    int error = create_unwatched_thread(&thread, &attributes, run_call, NULL);
    /* glibc gives this error when its descriptor and the thread-local data fill the stack. */
    if (error == EINVAL)
        return false;
    if (error != 0) {
        errno = error;
        run_give_up("start a thread");
    }
    pthread_join(thread, NULL);
    return true;
}

bool thread_stack_call(const struct thread_call *given_call) {
    call = *given_call;
    callee_has_returned = false;
    page_bytes = (size_t)getpagesize();
    size_t extra_bytes = rounded_down(spec_thread_local_bytes, THREAD_LOCAL_ALIGNMENT);
    size_t stack_bytes = call.stack_bytes + extra_bytes;
    floor_address = stack_region_map(stack_bytes);
    if (call.grows_on_demand)
        stack_region_grow_on_demand();

    /* A signal that is sent to the whole process must be handled on the measured stack. So this
     * thread blocks all signals while it waits, and before_callee unblocks them for the callee. */
    sigset_t all_signals;
    sigfillset(&all_signals);
    sigprocmask(SIG_SETMASK, &all_signals, &callers_signal_mask);
    if (call.starts_no_thread)
        arch_call_on_stack(floor_address + stack_bytes, run_call_on_this_thread, NULL);
    else if (!run_call_on_new_thread(stack_bytes))
        return false;
    sigprocmask(SIG_SETMASK, &callers_signal_mask, NULL);

    if (!callee_has_returned)
        run_conclude(STATUS_CRASHED, "ended its thread midway");
    return true;
}

/* ---- Reading the stack */

uintptr_t thread_stack_entry(void) {
    return (uintptr_t)entry;
}

bool thread_stack_owns(uintptr_t stack_pointer) {
    uintptr_t side_floor = (uintptr_t)side_stack;
    if (side_floor <= stack_pointer && stack_pointer <= side_floor + SIDE_STACK_BYTES)
        return true;
    if (stack_region_guard_holds(stack_pointer))
        return true;
    return stack_region_holds((void *)stack_pointer); /* NOLINT(performance-no-int-to-ptr) */
}

/* Returns the lowest page below the paint that has been touched, or NULL if there is none. The
 * kernel knows which pages those are, so a large stack does not have to be painted whole. */
static char *lowest_touched_page_below_paint(void) {
    enum { PAGES_PER_QUERY = 16384, PAGE_IS_RESIDENT = 1 };
    static unsigned char page_flags[PAGES_PER_QUERY];
    for (char *start = floor_address; start < paint_start; start += PAGES_PER_QUERY * page_bytes) {
        size_t pages = (size_t)(paint_start - start) / page_bytes;
        if (pages > PAGES_PER_QUERY)
            pages = PAGES_PER_QUERY;
        if (mincore(start, pages * page_bytes, page_flags) != 0)
            run_give_up("find the stack pages in use");
        for (size_t i = 0; i < pages; i++)
            if (page_flags[i] & PAGE_IS_RESIDENT)
                return start + i * page_bytes;
    }
    return NULL;
}

/* Returns the entry if all the paint is intact. */
static char *lowest_word_without_paint(void) {
    uint64_t *word = (uint64_t *)paint_start;
    while (word < (uint64_t *)entry && *word == PAINT)
        word++;
    return (char *)word;
}

struct stack_peak thread_stack_peak(void) {
    char *page = lowest_touched_page_below_paint();
    if (page)
        return (struct stack_peak){.bytes = (size_t)(entry - page), .is_within_paint = false};
    char *word = lowest_word_without_paint();
    return (struct stack_peak){.bytes = (size_t)(entry - word), .is_within_paint = true};
}
