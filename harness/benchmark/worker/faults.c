#include "benchmark/worker/faults.h"

#include "base/arch.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stack_region.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { RED_ZONE_BYTES = 128 };

/* Well above the largest signal frame, which grows with the CPU's vector registers. */
static _Alignas(16) char spare_stack[256 * 1024];

static const char *const fault_names[NSIG] = {
    [SIGSEGV] = "segmentation fault (SIGSEGV)",
    [SIGBUS] = "bus error (SIGBUS)",
    [SIGABRT] = "aborted (SIGABRT)",
    [SIGFPE] = "arithmetic fault (SIGFPE)",
    [SIGILL] = "illegal instruction (SIGILL)",
    [SIGTRAP] = "trap (SIGTRAP)",
};

/* What the case has asked for, and believes to be in force. */
static struct sigaction case_actions[NSIG];
static bool case_has_set[NSIG], case_has_signal_stack;

static bool has_handler(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

struct delivery {
    int number;
    siginfo_t *info;
    ucontext_t *context;
};

static void call_handler(void *argument) {
    const struct delivery *delivery = argument;
    struct sigaction action = case_actions[delivery->number];
    if (action.sa_flags & SA_RESETHAND)
        case_actions[delivery->number].sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(delivery->number, delivery->info, delivery->context);
    else
        action.sa_handler(delivery->number);
}

/* Runs the case's handler on the stack that it would have in the case's own program. */
static void pass_on(int number, siginfo_t *info, void *context) {
    struct delivery delivery = {number, info, context};
    uintptr_t below_top = (uintptr_t)(spare_stack + sizeof spare_stack) - (uintptr_t)&delivery;
    if (below_top < sizeof spare_stack) {
        /* The signal's frame would have taken as much there as it has here. */
        uintptr_t top = STACK_POINTER_IN_CONTEXT(delivery.context) - RED_ZONE_BYTES - below_top;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        arch_call_on_stack((void *)(top / 16 * 16), call_handler, &delivery);
        return;
    }
    if (!stack_region_holds(&delivery))
        other_stacks_note(OTHER_SIGNAL_STACK);
    call_handler(&delivery);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    bool bad_access = number == SIGSEGV && info->si_code > 0;
    /* The kernel gives no address when it has no room for the frame of another signal. */
    uintptr_t address = info->si_code == SI_KERNEL ? 0 : (uintptr_t)info->si_addr;
    bool in_case = !*this_run->activity;
    if (bad_access &&
        stack_region_overflowed(address, STACK_POINTER_IN_CONTEXT((ucontext_t *)context)))
        run_conclude(in_case ? STATUS_OVERFLOW : STATUS_CRASHED, in_case ? "" : "stack overflow");
    if (has_handler(&case_actions[number]))
        pass_on(number, info, context);
    else if (bad_access && info->si_code != SI_KERNEL && address < 4096)
        run_conclude(STATUS_CRASHED, "null dereference (SIGSEGV)");
    else
        run_conclude(STATUS_CRASHED, fault_names[number]);
}

static int install(int number, struct sigaction action) {
    if (this_run && fault_names[number] && (number == SIGSEGV || !has_handler(&action))) {
        action = (struct sigaction){.sa_sigaction = on_fault,
                                    .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
        /* A sample would write over this signal's frame once pass_on has left the spare stack. */
        sigaddset(&action.sa_mask, SAMPLER_SIGNAL);
    } else if (!case_has_signal_stack) {
        /* In the case's own program there is no spare stack, so its handler takes the thread's. */
        action.sa_flags &= ~SA_ONSTACK;
    } else if (has_handler(&action) && (action.sa_flags & SA_ONSTACK)) {
        action.sa_sigaction = pass_on;
        action.sa_flags |= SA_SIGINFO;
    }
    sigdelset(&action.sa_mask, SIGSEGV);
    return libc_sigaction(number, &action, NULL);
}

void faults_catch(void) {
    for (int number = 1; number < NSIG; number++)
        if (fault_names[number])
            install(number, case_actions[number]);
}

static int set_signal_stack(const stack_t *stack, stack_t *old) {
    return (int)syscall(SYS_sigaltstack, stack, old);
}

void faults_prepare_thread(void) {
    if (set_signal_stack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL))
        run_give_up("set up a signal stack");
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    struct sigaction before;
    if (libc_sigaction(number, NULL, &before) != 0 || (action && install(number, *action) != 0))
        return -1;
    if (case_has_set[number] || fault_names[number])
        before = case_actions[number];
    if (action) {
        case_actions[number] = *action;
        case_has_set[number] = true;
    }
    if (old)
        *old = before;
    return 0;
}

static sighandler_t set_handler(int number, sighandler_t handler, int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags}, old;
    return sigaction(number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

sighandler_t signal(int number, sighandler_t handler) {
    return set_handler(number, handler, SA_RESTART);
}

/* What `signal` is called in code that is compiled as strict ISO C. */
sighandler_t strict_signal(int number, sighandler_t handler) __asm__("__sysv_signal");
sighandler_t strict_signal(int number, sighandler_t handler) {
    return set_handler(number, handler, (int)SA_RESETHAND | SA_NODEFER);
}

int sigaltstack(const stack_t *stack, stack_t *old) {
    if (set_signal_stack(stack, old) != 0)
        return -1;
    if (old && old->ss_sp == spare_stack)
        *old = (stack_t){.ss_flags = SS_DISABLE};
    if (!stack)
        return 0;
    case_has_signal_stack = !(stack->ss_flags & SS_DISABLE);
    if (!case_has_signal_stack && stack_region_holds(&stack))
        faults_prepare_thread();
    for (int number = 1; number < NSIG; number++)
        if (case_actions[number].sa_flags & SA_ONSTACK)
            install(number, case_actions[number]);
    return 0;
}

/* A fault that is blocked kills the process without a word, so this one never is. */
int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
    sigset_t allowed;
    if (set && how != SIG_UNBLOCK) {
        allowed = *set;
        sigdelset(&allowed, SIGSEGV);
        set = &allowed;
    }
    return (int)syscall(SYS_rt_sigprocmask, how, set, old, NSIG / CHAR_BIT);
}

int pthread_sigmask(int how, const sigset_t *set, sigset_t *old) {
    return sigprocmask(how, set, old) == 0 ? 0 : errno;
}
