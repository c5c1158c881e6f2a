#include "program/tracer/held_signals.h"

#include "base/clock.h"

#include <sys/ptrace.h>

/* The target of a signal gets this much CPU time to become idle. */
static const double SECONDS_TO_BECOME_IDLE = 0.25;

void hold_signal(struct thread *sender, pid_t target, int signal_number) {
    /* A target of 0 or less is a group of processes. Signal 0 only tests that a target exists. */
    if (target <= 0 || target == sender->process || signal_number == 0)
        return;
    sender->signal_target = target;
    sender->target_cpu_seconds = cpu_seconds_of(target);
}

static bool has_a_held_thread(const struct threads *threads, pid_t process) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].process == process && threads->items[i].signal_target)
            return true;
    return false;
}

/* For a sender whose target is busy. */
static bool should_keep_waiting(const struct threads *threads, const struct thread *sender) {
    /* Two processes that signal each other would otherwise wait for ever. */
    if (has_a_held_thread(threads, sender->signal_target))
        return false;
    double seconds_used = cpu_seconds_of(sender->signal_target) - sender->target_cpu_seconds;
    return seconds_used < SECONDS_TO_BECOME_IDLE;
}

/* Returns whether it has resumed the sender. */
static bool try_to_release(struct threads *threads, struct thread *sender) {
    if (process_is_idle(threads, sender->signal_target)) {
        struct thread *target = threads_find(threads, sender->signal_target);
        if (target)
            target->was_signalled_while_idle = true;
    } else if (should_keep_waiting(threads, sender)) {
        return false;
    }
    sender->signal_target = 0;
    ptrace(PTRACE_CONT, sender->id, NULL, NULL);
    return true;
}

bool release_held_signals(struct threads *threads) {
    bool any_is_waiting = false;
    for (size_t i = 0; i < threads->count; i++) {
        struct thread *thread = &threads->items[i];
        if (thread->signal_target && !try_to_release(threads, thread))
            any_is_waiting = true;
    }
    return any_is_waiting;
}
