#include "benchmark/worker/other_stacks.h"

#include "benchmark/worker/run.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <threads.h>
#include <ucontext.h>

static struct {
    __typeof__(pthread_create) *pthread_create;
    __typeof__(pthread_getattr_np) *pthread_getattr_np;
    __typeof__(thrd_create) *thrd_create;
    __typeof__(clone) *clone;
    __typeof__(swapcontext) *swapcontext;
    __typeof__(setcontext) *setcontext;
} libc;

static bool watching, has_watched;
static long faults_of_earlier_children;

/* Early, because dlsym goes deep. A case's constructor may need them even earlier. */
static void find_libc(void) {
    if (libc.setcontext)
        return;
    libc.pthread_create = dlsym(RTLD_NEXT, "pthread_create");
    libc.pthread_getattr_np = dlsym(RTLD_NEXT, "pthread_getattr_np");
    libc.thrd_create = dlsym(RTLD_NEXT, "thrd_create");
    libc.clone = dlsym(RTLD_NEXT, "clone");
    libc.swapcontext = dlsym(RTLD_NEXT, "swapcontext");
    libc.setcontext = dlsym(RTLD_NEXT, "setcontext");
}

void other_stacks_note(enum other_stack kind) {
    if (watching && !this_run->outcome.other_stack)
        this_run->outcome.other_stack = kind;
}

static void note_fork(void) {
    other_stacks_note(OTHER_PROCESS);
}

void other_stacks_prepare(void) {
    find_libc();
    pthread_atfork(note_fork, NULL, NULL);
}

/* Every process that runs at all takes a page fault. */
static long faults_of_children(void) {
    struct rusage children;
    return getrusage(RUSAGE_CHILDREN, &children) == 0 ? children.ru_minflt : 0;
}

void other_stacks_watch(void) {
    faults_of_earlier_children = faults_of_children();
    watching = true;
}

/* libc starts the children of `system` and `posix_spawn` without calling any stand-in. */
void other_stacks_stop_watching(void) {
    siginfo_t child;
    if (faults_of_children() != faults_of_earlier_children ||
        waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0)
        other_stacks_note(OTHER_PROCESS);
    watching = false;
    has_watched = true;
}

int create_unwatched_thread(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument) {
    find_libc();
    return libc.pthread_create(thread, attributes, start, argument);
}

/* A thread that `prepare` starts counts too, since the case may hand it work. */
static void note_thread(void) {
    find_libc();
    if (this_run && !this_run->outcome.other_stack && !has_watched)
        this_run->outcome.other_stack = OTHER_THREAD;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    note_thread();
    return libc.pthread_create(thread, attributes, start, argument);
}

int thrd_create(thrd_t *thread, thrd_start_t start, void *argument) {
    note_thread();
    return libc.thrd_create(thread, start, argument);
}

int clone(int (*start)(void *), void *stack, int flags, void *argument, ...) {
    va_list more;
    va_start(more, argument);
    void *parent_id = va_arg(more, void *), *storage = va_arg(more, void *);
    void *child_id = va_arg(more, void *);
    va_end(more);
    note_thread();
    return libc.clone(start, stack, flags, argument, parent_id, storage, child_id);
}

int swapcontext(ucontext_t *from, const ucontext_t *to) {
    find_libc();
    other_stacks_note(OTHER_COROUTINE);
    return libc.swapcontext(from, to);
}

int setcontext(const ucontext_t *to) {
    find_libc();
    other_stacks_note(OTHER_COROUTINE);
    return libc.setcontext(to);
}

int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    find_libc();
    if (this_run)
        this_run->outcome.asked_stack_size = true;
    return libc.pthread_getattr_np(thread, attributes);
}
