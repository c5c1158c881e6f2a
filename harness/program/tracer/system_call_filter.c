#include "program/tracer/system_call_filter.h"

#include "base/arch.h"
#include "base/memory.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* This is MADV_GUARD_INSTALL, which older headers lack. */
enum { ADVICE_TO_INSTALL_A_GUARD = 102 };

/* These calls set up, leave or discard a stack, or may be denied memory, or may end a child. */
static const uint32_t ALWAYS_TRACED_CALLS[] = {
    SYS_clone,  SYS_clone3, SYS_execve,         SYS_execveat,     SYS_kill,        SYS_mmap,
    SYS_munmap, SYS_mremap, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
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

/* The caller frees `items`. */
static struct filter build_filter(bool scans_memory) {
    struct filter filter = {0};
    /* The calls of another architecture have other numbers. */
    load_field(&filter, offsetof(struct seccomp_data, arch));
    return_if(&filter, NOT_EQUAL, SYSCALL_ARCHITECTURE, SECCOMP_RET_ALLOW);

    load_field(&filter, offsetof(struct seccomp_data, nr));
    for (size_t i = 0; i < COUNT_OF(ALWAYS_TRACED_CALLS); i++)
        return_if(&filter, EQUAL, ALWAYS_TRACED_CALLS[i], SECCOMP_RET_TRACE);
    /* Only the scan looks for stacks on the heap, which brk may discard. */
    if (scans_memory)
        return_if(&filter, EQUAL, SYS_brk, SECCOMP_RET_TRACE);
    return_if(&filter, NOT_EQUAL, SYS_madvise, SECCOMP_RET_ALLOW);

    /* Only madvise is left. A guard that it installs does not show in /proc/PID/maps, so that
     * advice is refused, as an older kernel would refuse it. glibc then makes an ordinary guard. */
    load_field(&filter, offsetof(struct seccomp_data, args[2]));
    return_if(&filter, EQUAL, ADVICE_TO_INSTALL_A_GUARD, SECCOMP_RET_ERRNO | EINVAL);
    return_action(&filter, SECCOMP_RET_TRACE);
    return filter;
}

bool install_system_call_filter(bool scans_memory) {
    /* A process without privileges may install a filter only after it has given up gaining any. */
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return false;
    struct filter filter = build_filter(scans_memory);
    struct sock_fprog program = {.len = (unsigned short)filter.count, .filter = filter.items};
    bool is_installed = prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    free(filter.items);
    return is_installed;
}
