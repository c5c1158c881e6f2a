#include "benchmark/worker/other_stacks.h"

#include "benchmark/worker/run.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <threads.h>
#include <ucontext.h>

/* libc's own versions of the functions that this file replaces. */
static struct {
    __typeof__(pthread_create) *pthread_create;
    __typeof__(pthread_getattr_np) *pthread_getattr_np;
    __typeof__(thrd_create) *thrd_create;
    __typeof__(clone) *clone;
    __typeof__(swapcontext) *swapcontext;
    __typeof__(setcontext) *setcontext;
} libc;

static enum { BEFORE_THE_CALL, DURING_THE_CALL, AFTER_THE_CALL } phase;
static long child_faults_before_call;

/* dlsym takes a lot of stack, so the worker calls this before any case is measured. The
 * replacements call it too, because a case's constructors may use them even earlier. */
static void find_libc_functions(void) {
    bool already_found = libc.setcontext != NULL;
    if (already_found)
        return;
    libc.pthread_create = dlsym(RTLD_NEXT, "pthread_create");
    libc.pthread_getattr_np = dlsym(RTLD_NEXT, "pthread_getattr_np");
    libc.thrd_create = dlsym(RTLD_NEXT, "thrd_create");
    libc.clone = dlsym(RTLD_NEXT, "clone");
    libc.swapcontext = dlsym(RTLD_NEXT, "swapcontext");
    libc.setcontext = dlsym(RTLD_NEXT, "setcontext");
}

static void record_if_first(enum other_stack kind) {
    if (this_run->outcome.other_stack == OTHER_STACK_NONE)
        this_run->outcome.other_stack = kind;
}

void other_stacks_note(enum other_stack kind) {
    if (phase == DURING_THE_CALL)
        record_if_first(kind);
}

/* A thread that `prepare` starts before the call counts too, since the case may hand it work. */
static void note_thread(void) {
    if (this_run && phase != AFTER_THE_CALL)
        record_if_first(OTHER_THREAD);
}

static void note_fork(void) {
    other_stacks_note(OTHER_PROCESS);
}

void other_stacks_prepare(void) {
    find_libc_functions();
    pthread_atfork(note_fork, NULL, NULL);
}

/* Returns the page faults of all children that have been waited for. Every process takes at least
 * one, so this number rises with each such child. */
static long page_faults_of_children(void) {
    struct rusage children;
    if (getrusage(RUSAGE_CHILDREN, &children) != 0)
        return 0;
    return children.ru_minflt;
}

/* Returns whether there is a child that nobody has waited for. It leaves that child as it is. */
static bool has_child(void) {
    siginfo_t child;
    return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

void other_stacks_watch(void) {
    child_faults_before_call = page_faults_of_children();
    phase = DURING_THE_CALL;
}

void other_stacks_stop_watching(void) {
    /* `system` and `posix_spawn` start a child without calling anything that this file replaces,
     * and without running the handlers of pthread_atfork. So the kernel is asked too. */
    bool has_waited_for_child = page_faults_of_children() != child_faults_before_call;
    if (has_waited_for_child || has_child())
        other_stacks_note(OTHER_PROCESS);
    phase = AFTER_THE_CALL;
}

int create_unwatched_thread(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument) {
    find_libc_functions();
    return libc.pthread_create(thread, attributes, start, argument);
}

/* ---- The replacements for libc's functions */

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    find_libc_functions();
    note_thread();
    return libc.pthread_create(thread, attributes, start, argument);
}

int thrd_create(thrd_t *thread, thrd_start_t start, void *argument) {
    find_libc_functions();
    note_thread();
    return libc.thrd_create(thread, start, argument);
}

int clone(int (*start)(void *), void *stack, int flags, void *argument, ...) {
    /* If the caller has left these three out, then `flags` tells the kernel to ignore them. */
    va_list optional;
    va_start(optional, argument);
    void *parent_id = va_arg(optional, void *);
    void *thread_local_storage = va_arg(optional, void *);
    void *child_id = va_arg(optional, void *);
    va_end(optional);
    find_libc_functions();
    note_thread();
    return libc.clone(start, stack, flags, argument, parent_id, thread_local_storage, child_id);
}

int swapcontext(ucontext_t *from, const ucontext_t *to) {
    find_libc_functions();
    other_stacks_note(OTHER_COROUTINE);
    return libc.swapcontext(from, to);
}

int setcontext(const ucontext_t *to) {
    find_libc_functions();
    other_stacks_note(OTHER_COROUTINE);
    return libc.setcontext(to);
}

int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    find_libc_functions();
    if (this_run)
        this_run->outcome.asked_stack_size = true;
    return libc.pthread_getattr_np(thread, attributes);
}
