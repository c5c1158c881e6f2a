#include "benchmark/worker/stack_sampler.h"

#include "base/arch.h"
#include "benchmark/worker/faults.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/thread_stack.h"

#include <time.h>
#include <unistd.h>

static const volatile unsigned *declared;
static timer_t timer;

static void on_sample(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)info;
    if (!*declared && !thread_stack_owns(STACK_POINTER_IN_CONTEXT((ucontext_t *)context)))
        other_stacks_note(OTHER_COROUTINE);
}

void stack_sampler_start(const volatile unsigned *declared_stacks) {
    declared = declared_stacks;
    struct sigaction action = {.sa_sigaction = on_sample,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    /* Or the handler of another signal would run on this one's stack, unmeasured. */
    sigfillset(&action.sa_mask);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLER_SIGNAL};
    event._sigev_un._tid = gettid();
    const struct timespec period = {.tv_nsec = 1000000};
    if (libc_sigaction(SAMPLER_SIGNAL, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL) != 0)
        run_give_up("start a timer");
}

void stack_sampler_stop(void) {
    timer_delete(timer);
}
