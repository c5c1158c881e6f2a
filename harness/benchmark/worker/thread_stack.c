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

/* Neither an address nor a small number, and compared by the word: no run writes it by chance. */
#define PAINT UINT64_C(0xA5C3E1F097B4D26B)

enum {
    WORTH_HUGE_PAGES = 4 << 20,
    THREAD_LOCAL_ALIGNMENT = 64,
};

/* The size of the thread-local data that spec.c brings with its own copy of the function's
 * sources. The user's program has one copy, so the case is given those bytes back. */
extern const size_t spec_thread_local_bytes;

static char *floor_address, *entry, *paint_start;
static size_t page_bytes;
static struct thread_call call;
static bool returned;
static sigset_t usual_mask;
static _Alignas(16) char side_stack[256 * 1024];

/* Callgrind counts inside this function, by name. */
__attribute__((noinline)) static void counted_call(void *argument, unsigned long n) {
    call.callee(argument, n);
    __asm__ volatile("" ::: "memory"); /* keeps it a call */
}

/* The padding keeps what the thread does next above `entry`. */
__attribute__((noinline)) static void enter(callee_fn *callee, void *argument) {
    char padding[32];
    callee(argument, call.n);
    __asm__ volatile("" ::"r"(padding) : "memory");
}

static void paint(void) {
    size_t room = (size_t)(entry - floor_address);
    size_t unpainted = call.painted_bytes < room ? room - call.painted_bytes : 0;
    paint_start = floor_address + unpainted / page_bytes * page_bytes;
    if (entry - paint_start >= WORTH_HUGE_PAGES)
        madvise(paint_start, (size_t)(entry - paint_start), MADV_HUGEPAGE);
    for (uint64_t *word = (uint64_t *)paint_start; word < (uint64_t *)entry; word++)
        *word = PAINT;
}

static void begin(void *unused) {
    (void)unused;
    faults_prepare_thread();
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    paint();
    if (call.before)
        call.before();
}

static void finish(void *unused) {
    (void)unused;
    returned = true;
    if (call.after)
        call.after();
}

static void *start_thread(void *unused) {
    enter(arch_store_stack_pointer, &entry);
    arch_call_on_stack(side_stack + sizeof side_stack, begin, NULL);
    enter(call.counted ? counted_call : call.callee, call.argument);
    arch_call_on_stack(side_stack + sizeof side_stack, finish, NULL);
    return unused;
}

static void start_here(void *unused) {
    start_thread(unused);
}

static bool call_on_new_thread(size_t bytes) {
    /* libc refuses a smaller stack, so it is told of one that reaches into the guard. */
    size_t shortfall = bytes < (size_t)PTHREAD_STACK_MIN ? PTHREAD_STACK_MIN - bytes : 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, floor_address - shortfall, bytes + shortfall);
    pthread_t thread;
    errno = create_unwatched_thread(&thread, &attributes, start_thread, NULL);
    if (errno == EINVAL)
        return false;
    if (errno)
        run_give_up("start a thread");
    pthread_join(thread, NULL);
    return true;
}

bool thread_stack_call(const struct thread_call *wanted) {
    call = *wanted;
    returned = false;
    size_t bytes = call.stack_bytes +
                   spec_thread_local_bytes / THREAD_LOCAL_ALIGNMENT * THREAD_LOCAL_ALIGNMENT;
    page_bytes = (size_t)getpagesize();
    floor_address = stack_region_map(bytes);
    if (call.grows_on_demand)
        stack_region_grow_on_demand();
    /* A signal for the whole process must find the measured thread, and not this one. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual_mask);
    if (call.starts_no_thread)
        arch_call_on_stack(floor_address + bytes, start_here, NULL);
    else if (!call_on_new_thread(bytes))
        return false;
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    if (!returned)
        run_conclude(STATUS_CRASHED, "ended its thread midway");
    return true;
}

uintptr_t thread_stack_entry(void) {
    return (uintptr_t)entry;
}

bool thread_stack_owns(uintptr_t stack_pointer) {
    return stack_pointer - (uintptr_t)side_stack <= sizeof side_stack ||
           stack_region_overflowed(stack_pointer, stack_pointer) ||
           stack_region_holds((void *)stack_pointer); /* NOLINT(performance-no-int-to-ptr) */
}

/* The kernel knows which pages were touched, so a large stack need not be painted whole. */
static char *first_touched_page(char *end) {
    static unsigned char resident[16384];
    for (char *start = floor_address; start < end; start += sizeof resident * page_bytes) {
        size_t pages = (size_t)(end - start) / page_bytes;
        if (pages > sizeof resident)
            pages = sizeof resident;
        if (mincore(start, pages * page_bytes, resident) != 0)
            run_give_up("find the stack pages in use");
        for (size_t i = 0; i < pages; i++)
            if (resident[i] & 1)
                return start + i * page_bytes;
    }
    return end;
}

bool thread_stack_peak(size_t *bytes) {
    char *deepest = first_touched_page(paint_start);
    bool within_paint = deepest == paint_start;
    while (within_paint && deepest < entry && *(uint64_t *)deepest == PAINT)
        deepest += sizeof(uint64_t);
    *bytes = (size_t)(entry - deepest);
    return within_paint;
}
