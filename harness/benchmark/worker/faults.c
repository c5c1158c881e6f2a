#include "benchmark/worker/faults.h"

#include "base/arch.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stack_region.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* Code may keep data this far below its stack pointer, so a signal's frame starts lower. */
    RED_ZONE_BYTES = 128,
    STACK_ALIGNMENT = 16,
    /* This is far more than a signal's frame, which grows with the CPU's vector registers. */
    SIGNAL_STACK_BYTES = 256 * 1024,
    /* A fault at a lower address than this comes from a null pointer. */
    NULL_PAGE_BYTES = 4096,
};

static _Alignas(STACK_ALIGNMENT) char worker_signal_stack[SIGNAL_STACK_BYTES];

static const char *const fault_names[NSIG] = {
    [SIGSEGV] = "segmentation fault (SIGSEGV)",
    [SIGBUS] = "bus error (SIGBUS)",
    [SIGABRT] = "aborted (SIGABRT)",
    [SIGFPE] = "arithmetic fault (SIGFPE)",
    [SIGILL] = "illegal instruction (SIGILL)",
    [SIGTRAP] = "trap (SIGTRAP)",
};

/* What the case has asked for. It may differ from what the kernel has been told. */
static struct sigaction case_actions[NSIG];
static bool case_has_set_action[NSIG];
static bool case_has_signal_stack;

static bool is_fault_signal(int number) {
    return fault_names[number] != NULL;
}

static bool has_handler(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

/* ---- Handling a signal */

/* The arguments of a signal handler. */
struct delivery {
    int number;
    siginfo_t *info;
    ucontext_t *context;
};

/* Calls the case's handler as the kernel would. `argument` is a struct delivery. */
static void call_case_handler(void *argument) {
    const struct delivery *delivery = argument;
    struct sigaction action = case_actions[delivery->number];
    if (action.sa_flags & SA_RESETHAND)
        case_actions[delivery->number].sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(delivery->number, delivery->info, delivery->context);
    else
        action.sa_handler(delivery->number);
}

/* Calls the case's handler on the stack that the signal interrupted. It first skips `frame_bytes`,
 * which the signal's frame would have taken there. */
static void call_on_interrupted_stack(struct delivery *delivery, size_t frame_bytes) {
    uintptr_t top = STACK_POINTER_IN_CONTEXT(delivery->context) - RED_ZONE_BYTES - frame_bytes;
    top -= top % STACK_ALIGNMENT;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    arch_call_on_stack((void *)top, call_case_handler, delivery);
}

/* Runs the case's handler on the stack that it would have in the case's own program. */
static void pass_signal_to_case(int number, siginfo_t *info, void *context) {
    struct delivery delivery = {number, info, context};
    /* The address of a local variable shows which stack this handler is on. */
    uintptr_t here = (uintptr_t)&delivery;
    uintptr_t worker_floor = (uintptr_t)worker_signal_stack;
    uintptr_t worker_top = worker_floor + SIGNAL_STACK_BYTES;
    if (worker_floor < here && here <= worker_top) {
        call_on_interrupted_stack(&delivery, worker_top - here);
        return;
    }
    if (!stack_region_holds(&delivery))
        other_stacks_note(OTHER_SIGNAL_STACK);
    call_case_handler(&delivery);
}

/* A SIGSEGV that was sent with kill or raise has a code of 0 or less. */
static bool is_bad_access(int number, const siginfo_t *info) {
    return number == SIGSEGV && info->si_code > 0;
}

/* The kernel gives no address with SI_KERNEL, which it uses when a signal's frame does not fit. */
static bool has_address(const siginfo_t *info) {
    return info->si_code != SI_KERNEL;
}

static bool is_overflow(int number, const siginfo_t *info, const ucontext_t *context) {
    if (!is_bad_access(number, info))
        return false;
    if (has_address(info) && info->si_addr != NULL)
        return stack_region_guard_holds((uintptr_t)info->si_addr);
    return stack_region_is_nearly_full(STACK_POINTER_IN_CONTEXT(context));
}

static bool is_null_dereference(int number, const siginfo_t *info) {
    if (!is_bad_access(number, info) || !has_address(info))
        return false;
    return (uintptr_t)info->si_addr < NULL_PAGE_BYTES;
}

/* An overflow in other work, such as the function's `prepare`, is not the case's overflow. */
static _Noreturn void conclude_overflow(void) {
    if (run_is_in_the_case())
        run_conclude(STATUS_OVERFLOW, "");
    run_conclude(STATUS_CRASHED, "stack overflow");
}

static void on_fault(int number, siginfo_t *info, void *context) {
    if (is_overflow(number, info, context))
        conclude_overflow();
    if (has_handler(&case_actions[number]))
        pass_signal_to_case(number, info, context);
    else if (is_null_dereference(number, info))
        run_conclude(STATUS_CRASHED, "null dereference (SIGSEGV)");
    else
        run_conclude(STATUS_CRASHED, fault_names[number]);
}

/* ---- Installing handlers */

/* The worker handles every SIGSEGV, and any other fault for which the case has no handler. */
static bool is_handled_by_worker(int number, const struct sigaction *case_action) {
    /* While the case's constructors run, there is no outcome to write to. */
    if (!this_run || !is_fault_signal(number))
        return false;
    return number == SIGSEGV || !has_handler(case_action);
}

/* Tells the kernel of the action that the case has asked for, as adjusted for the worker. */
static int install(int number, struct sigaction action) {
    if (is_handled_by_worker(number, &action)) {
        action = (struct sigaction){.sa_sigaction = on_fault,
                                    .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
        /* Once pass_signal_to_case has left the worker's signal stack, the kernel takes that stack
         * to be free. The sampler's signal would then write over this signal's frame. */
        sigaddset(&action.sa_mask, SAMPLER_SIGNAL);
    } else if (!case_has_signal_stack) {
        /* In the case's own program this handler would run on the thread's stack, so it must not
         * get the worker's signal stack. */
        action.sa_flags &= ~SA_ONSTACK;
    } else if (has_handler(&action) && (action.sa_flags & SA_ONSTACK)) {
        /* The handler may run on a stack that is not measured, and the outcome must say so. */
        action.sa_sigaction = pass_signal_to_case;
        action.sa_flags |= SA_SIGINFO;
    }
    /* An overflow inside any handler must reach on_fault too. */
    sigdelset(&action.sa_mask, SIGSEGV);
    return libc_sigaction(number, &action, NULL);
}

void faults_catch(void) {
    for (int number = 1; number < NSIG; number++)
        if (is_fault_signal(number))
            install(number, case_actions[number]);
}

static int kernel_sigaltstack(const stack_t *stack, stack_t *old) {
    return (int)syscall(SYS_sigaltstack, stack, old);
}

void faults_prepare_thread(void) {
    stack_t stack = {.ss_sp = worker_signal_stack, .ss_size = SIGNAL_STACK_BYTES};
    if (kernel_sigaltstack(&stack, NULL) != 0)
        run_give_up("set up a signal stack");
}

/* ---- The replacements for libc's functions */

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    /* This call also rejects a number that is no signal, before it is used as an index. */
    struct sigaction previous;
    if (libc_sigaction(number, NULL, &previous) != 0)
        return -1;
    if (action && install(number, *action) != 0)
        return -1;
    /* The case must see what it asked for, and never the worker's handler. */
    if (case_has_set_action[number] || is_fault_signal(number))
        previous = case_actions[number];
    if (action) {
        case_actions[number] = *action;
        case_has_set_action[number] = true;
    }
    if (old)
        *old = previous;
    return 0;
}

static sighandler_t set_handler(int number, sighandler_t handler, int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    struct sigaction old;
    if (sigaction(number, &action, &old) != 0)
        return SIG_ERR;
    return old.sa_handler;
}

sighandler_t signal(int number, sighandler_t handler) {
    return set_handler(number, handler, SA_RESTART);
}

/* In code that is compiled as strict ISO C, glibc's header renames `signal` to this. */
sighandler_t strict_signal(int number, sighandler_t handler) __asm__("__sysv_signal");
sighandler_t strict_signal(int number, sighandler_t handler) {
    return set_handler(number, handler, (int)SA_RESETHAND | SA_NODEFER);
}

int sigaltstack(const stack_t *stack, stack_t *old) {
    if (kernel_sigaltstack(stack, old) != 0)
        return -1;
    /* The case must not see the worker's signal stack. */
    if (old && old->ss_sp == worker_signal_stack)
        *old = (stack_t){.ss_flags = SS_DISABLE};
    if (!stack)
        return 0;

    case_has_signal_stack = !(stack->ss_flags & SS_DISABLE);
    /* The measured thread always needs a signal stack, so it gets the worker's back. The address
     * of an argument shows whether this is that thread. */
    if (!case_has_signal_stack && stack_region_holds(&stack))
        faults_prepare_thread();
    /* How these handlers are installed depends on whether the case has a signal stack. */
    for (int number = 1; number < NSIG; number++)
        if (case_actions[number].sa_flags & SA_ONSTACK)
            install(number, case_actions[number]);
    return 0;
}

/* This never blocks SIGSEGV. A fault that is blocked kills the process without running a handler,
 * so an overflow would look like any other crash. */
int sigprocmask(int how, const sigset_t *set, sigset_t *old) {
    enum { KERNEL_SIGSET_BYTES = NSIG / CHAR_BIT };
    sigset_t without_sigsegv;
    if (set && how != SIG_UNBLOCK) {
        without_sigsegv = *set;
        sigdelset(&without_sigsegv, SIGSEGV);
        set = &without_sigsegv;
    }
    return (int)syscall(SYS_rt_sigprocmask, how, set, old, KERNEL_SIGSET_BYTES);
}

int pthread_sigmask(int how, const sigset_t *set, sigset_t *old) {
    if (sigprocmask(how, set, old) != 0)
        return errno;
    return 0;
}
