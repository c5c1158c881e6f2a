/* The stack that a case runs on. The kernel randomises where the ordinary one starts, which would
 * move every threshold from run to run.
 *
 *     guard (no access) | floor ... the callee's stack ... top | the harness's own frames
 */
#include "impl.h"
#include "run/isolate.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

_Static_assert(sizeof(void *) == 8, "recbench needs a 64-bit address space");

/* Wide, because one frame can jump a narrow guard. It costs only address space. */
#define GUARD_BYTES ((size_t)4 << 30)
/* Neither an address nor a small number, and compared by the word: no run writes it by chance. */
#define PAINT UINT64_C(0xA5C3E1F097B4D26B)

static char *guard, *floor_address, *top;
static size_t page_bytes, painted_bytes, harness_share;

static struct call {
    callee_fn *callee;
    void *argument;
    unsigned long n;
    bool measured;
} call;

/* Callgrind counts inside this function, by name. */
__attribute__((noinline)) void measured_call(void) {
    call.callee(call.argument, call.n);
    __asm__ volatile("" ::: "memory"); /* keeps it a call, so that the return address counts */
}

/* The padding keeps the switch back, which runs after this returns, above `top`. */
static void enter(void) {
    char padding[256];
    if (call.measured)
        measured_call();
    else
        call.callee(call.argument, call.n);
    __asm__ volatile("" ::"r"(padding) : "memory");
}

static void switch_and_call(size_t bytes_above_top) {
    ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack.ss_sp = floor_address;
    callee.uc_stack.ss_size = (size_t)(top - floor_address) + bytes_above_top;
    callee.uc_link = &caller;
    makecontext(&callee, enter, 0);
    if (swapcontext(&caller, &callee) != 0)
        child_give_up("switch stacks");
}

static void note_stack_pointer(void *where, unsigned long unused) {
    (void)unused;
    *(char **)where = __builtin_dwarf_cfa();
}

void mapped_stack_create(size_t bytes) {
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    if (guard)
        munmap(guard, (size_t)(top - guard) + page_bytes);
    guard = mmap(NULL, GUARD_BYTES + bytes + page_bytes, PROT_NONE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (guard == MAP_FAILED)
        child_give_up("map the stack and its 4 GiB guard (is `ulimit -v` set?)");
    floor_address = guard + GUARD_BYTES;
    top = floor_address + bytes;
    impl_state.stack_floor = (uintptr_t)floor_address;
    child_make_room_for_stack(bytes);
    if (mprotect(floor_address, bytes + page_bytes, PROT_READ | PROT_WRITE) != 0)
        child_give_up("map a stack of that size");
    madvise(floor_address, bytes + page_bytes, MADV_NOHUGEPAGE);

    /* A trial call finds the harness's share, so that measured ones start exactly at `top`. */
    static char *callee_start;
    if (harness_share)
        return;
    call = (struct call){note_stack_pointer, &callee_start, 0, true};
    switch_and_call(page_bytes);
    harness_share = (size_t)(top + page_bytes - callee_start);
}

void mapped_stack_call(callee_fn *callee, void *argument, unsigned long n) {
    call = (struct call){callee, argument, n, false};
    switch_and_call(page_bytes);
}

void mapped_stack_measure(callee_fn *callee, void *argument, unsigned long n) {
    call = (struct call){callee, argument, n, true};
    switch_and_call(harness_share);
}

void mapped_stack_paint(size_t bytes) {
    size_t whole = (size_t)(top - floor_address);
    painted_bytes = bytes < whole ? (bytes + page_bytes - 1) / page_bytes * page_bytes : whole;
    for (uint64_t *word = (uint64_t *)(top - painted_bytes); word < (uint64_t *)top; word++)
        *word = PAINT;
}

/* The kernel knows which pages were touched, so a large stack need not be painted whole. */
static char *first_touched_page(char *end) {
    static unsigned char resident[16384];
    for (char *start = floor_address; start < end; start += sizeof resident * page_bytes) {
        size_t pages = (size_t)(end - start) / page_bytes;
        if (pages > sizeof resident)
            pages = sizeof resident;
        if (mincore(start, pages * page_bytes, resident) != 0)
            child_give_up("find the stack pages in use");
        for (size_t i = 0; i < pages; i++)
            if (resident[i] & 1)
                return start + i * page_bytes;
    }
    return end;
}

bool mapped_stack_peak(size_t *bytes) {
    char *paint_start = top - painted_bytes, *deepest = first_touched_page(paint_start);
    bool within_paint = deepest == paint_start;
    while (within_paint && deepest < top && *(uint64_t *)deepest == PAINT)
        deepest += sizeof(uint64_t);
    *bytes = (size_t)(top - deepest);
    return within_paint;
}

bool mapped_stack_guards(const void *address) {
    return (uintptr_t)address >= (uintptr_t)guard && (uintptr_t)address < (uintptr_t)floor_address;
}

uintptr_t mapped_stack_top(void) {
    return (uintptr_t)top;
}
