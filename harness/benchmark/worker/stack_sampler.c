#include "benchmark/worker/stack_sampler.h"

#include "base/arch.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/faults.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/thread_stack.h"

#include <time.h>
#include <unistd.h>

/* The kernel checks a CPU timer only at its tick, so the real period may be a few times this. */
enum { PERIOD_NS = 1000000 };

static timer_t timer;

static void on_sample(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)info;
    /* Inside call_on_stack the case is on another stack, but on one that the worker follows. */
    if (case_state.open_segments > 0)
        return;
    const ucontext_t *interrupted = context;
    if (!thread_stack_owns(STACK_POINTER_IN_CONTEXT(interrupted)))
        other_stacks_note(OTHER_COROUTINE);
}

static bool install_handler(void) {
    struct sigaction action = {.sa_sigaction = on_sample,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    /* If one of the case's signals interrupted this handler, then the case's handler would run on
     * the signal stack, where it is not measured. */
    sigfillset(&action.sa_mask);
    return libc_sigaction(SAMPLER_SIGNAL, &action, NULL) == 0;
}

/* The timer counts this thread's CPU time, and sends its signal to this thread. */
static bool start_timer(void) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLER_SIGNAL};
    /* Older versions of glibc have no public name for this field. */
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return false;
    const struct itimerspec times = {.it_value.tv_nsec = PERIOD_NS,
                                     .it_interval.tv_nsec = PERIOD_NS};
    return timer_settime(timer, 0, &times, NULL) == 0;
}

void stack_sampler_start(void) {
    if (!install_handler() || !start_timer())
        run_give_up("start a timer");
}

void stack_sampler_stop(void) {
    timer_delete(timer);
}
