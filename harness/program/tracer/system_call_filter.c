#include "program/tracer/system_call_filter.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/tracer/denied_writes.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

/* This is MADV_GUARD_INSTALL, which older headers lack. */
enum { ADVICE_TO_INSTALL_A_GUARD = 102 };

/* These calls set up, leave or discard a stack, or may be denied memory, or may end a child. */
static const uint32_t ALWAYS_TRACED_CALLS[] = {
    SYS_clone,  SYS_clone3, SYS_execve,         SYS_execveat,     SYS_kill,        SYS_mmap,
    SYS_munmap, SYS_mremap, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_madvise,
};

/* A program in classic BPF. Each of the next three functions adds a step to it. */
struct filter {
    struct sock_filter *items;
    size_t count;
};

/* Loads a field of struct seccomp_data, for the comparisons that follow. */
static void load_field(struct filter *filter, uint32_t offset) {
    APPEND(*filter, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
}

static void return_action(struct filter *filter, uint32_t action) {
    APPEND(*filter, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action));
}

enum comparison { EQUAL, NOT_EQUAL };

static void return_if(struct filter *filter, enum comparison comparison, uint32_t value,
                      uint32_t action) {
    /* `jt` and `jf` are how many instructions to skip if the field equals the value, and if not. */
    struct sock_filter jump = {.code = BPF_JMP | BPF_JEQ | BPF_K, .k = value};
    if (comparison == EQUAL)
        jump.jf = 1;
    else
        jump.jt = 1;
    APPEND(*filter, jump);
    return_action(filter, action);
}

/* A rule that holds for one call, and only if one of its arguments passes a test. */
struct argument_rule {
    uint32_t call;
    enum argument argument;
    uint16_t test; /* BPF_JEQ for "equals the value", or BPF_JSET for "has any of its bits" */
    uint32_t value;
    uint32_t action;
};

/* The call's number must be loaded, and is loaded again afterwards. */
static void add_argument_rule(struct filter *filter, struct argument_rule rule) {
    enum { STEPS_FOR_THE_ARGUMENT = 4 };
    APPEND(*filter, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, rule.call, 0,
                                                 STEPS_FOR_THE_ARGUMENT));
    /* Both architectures store the low half of an argument first. */
    size_t position = rule.argument - FIRST;
    load_field(filter, offsetof(struct seccomp_data, args) + position * sizeof(uint64_t));
    APPEND(*filter, (struct sock_filter)BPF_JUMP(BPF_JMP | rule.test | BPF_K, rule.value, 0, 1));
    return_action(filter, rule.action);
    load_field(filter, offsetof(struct seccomp_data, nr));
}

static void trace_writes_and_locks(struct filter *filter) {
    for (size_t i = 0; i < writing_call_count; i++) {
        const struct writing_call *call = &writing_calls[i];
        struct argument_rule opens_for_writing = {call->number, call->open_flags, BPF_JSET,
                                                  FLAGS_FOR_WRITING, SECCOMP_RET_TRACE};
        if (call->open_flags == NO_ARGUMENT)
            return_if(filter, EQUAL, call->number, SECCOMP_RET_TRACE);
        else
            add_argument_rule(filter, opens_for_writing);
    }
    static const struct argument_rule tries_a_lock[] = {
        {SYS_flock, SECOND, BPF_JSET, LOCK_NB, SECCOMP_RET_TRACE},
        {SYS_fcntl, SECOND, BPF_JEQ, F_SETLK, SECCOMP_RET_TRACE},
        {SYS_fcntl, SECOND, BPF_JEQ, F_OFD_SETLK, SECCOMP_RET_TRACE},
    };
    for (size_t i = 0; i < COUNT_OF(tries_a_lock); i++)
        add_argument_rule(filter, tries_a_lock[i]);
}

/* Most of a short run's stops would be for the libraries that the dynamic loader maps. Only the
 * loader still gives MAP_DENYWRITE. Such a mapping is no stack, and is denied only for lack of
 * address space. */
static void pass_over_libraries(struct filter *filter) {
    struct rlimit address_space;
    getrlimit(RLIMIT_AS, &address_space);
    if (address_space.rlim_cur == RLIM_INFINITY)
        add_argument_rule(filter, (struct argument_rule){SYS_mmap, FOURTH, BPF_JSET, MAP_DENYWRITE,
                                                         SECCOMP_RET_ALLOW});
}

/* The caller frees `items`. */
static struct filter build_filter(const struct launch *launch) {
    struct filter filter = {0};
    /* The kernel tries a new filter on every call's number, to remember the answers. That takes a
     * twentieth of a short run, and the kernel gives up at once if the filter loads an argument. */
    load_field(&filter, offsetof(struct seccomp_data, args));
    /* The calls of another architecture have other numbers. */
    load_field(&filter, offsetof(struct seccomp_data, arch));
    return_if(&filter, NOT_EQUAL, SYSCALL_ARCHITECTURE, SECCOMP_RET_ALLOW);

    load_field(&filter, offsetof(struct seccomp_data, nr));
    pass_over_libraries(&filter);
    /* A guard that madvise installs does not show in /proc/PID/maps, so that advice is refused, as
     * an older kernel would refuse it. glibc then makes an ordinary guard. */
    add_argument_rule(&filter,
                      (struct argument_rule){SYS_madvise, THIRD, BPF_JEQ, ADVICE_TO_INSTALL_A_GUARD,
                                             SECCOMP_RET_ERRNO | EINVAL});
    for (size_t i = 0; i < COUNT_OF(ALWAYS_TRACED_CALLS); i++)
        return_if(&filter, EQUAL, ALWAYS_TRACED_CALLS[i], SECCOMP_RET_TRACE);
    /* Only the scan looks for stacks on the heap, which brk may discard. */
    if (launch->scans_memory)
        return_if(&filter, EQUAL, SYS_brk, SECCOMP_RET_TRACE);
    if (launch->writable_folder)
        trace_writes_and_locks(&filter);
    return_action(&filter, SECCOMP_RET_ALLOW);
    return filter;
}

bool install_system_call_filter(const struct launch *launch) {
    /* A process without privileges may install a filter only after it has given up gaining any. */
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return false;
    struct filter filter = build_filter(launch);
    struct sock_fprog program = {.len = (unsigned short)filter.count, .filter = filter.items};
    bool is_installed = prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    free(filter.items);
    return is_installed;
}
