#include "program/tracer/start.h"

#include "base/arch.h"
#include "base/note.h"
#include "base/worker_descriptors.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* A plain run's command line and environment are never quite the same size as these. */
enum { ARGUMENT_ALLOWANCE = 512 };

/* MADV_GUARD_INSTALL, which older headers lack. */
enum { ADVICE_TO_INSTALL_A_GUARD = 102 };

#define TRACE_CALLS_OF(number)                                                                     \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE)

/* Stops the program only at the calls that set up, leave or discard a stack, that may be denied
 * memory, or that end a child. */
static bool filter_system_calls(bool scans_memory) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYSCALL_ARCHITECTURE, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        TRACE_CALLS_OF(scans_memory ? SYS_brk : SYS_clone),
        TRACE_CALLS_OF(SYS_clone),
        TRACE_CALLS_OF(SYS_clone3),
        TRACE_CALLS_OF(SYS_execve),
        TRACE_CALLS_OF(SYS_execveat),
        TRACE_CALLS_OF(SYS_kill),
        TRACE_CALLS_OF(SYS_mmap),
        TRACE_CALLS_OF(SYS_munmap),
        TRACE_CALLS_OF(SYS_mremap),
        TRACE_CALLS_OF(SYS_rt_sigprocmask),
        TRACE_CALLS_OF(SYS_rt_sigreturn),
        TRACE_CALLS_OF(SYS_sigaltstack),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_madvise, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        /* Such a guard does not show in /proc. Refused, glibc makes an ordinary one. */
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ADVICE_TO_INSTALL_A_GUARD, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE),
    };
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                 &(struct sock_fprog){COUNT_OF(rules), rules}) == 0;
}

static _Noreturn void give_up(struct tracer_report *report, const char *what, const char *whom) {
    snprintf(report->problem, sizeof report->problem, "cannot %s%.300s: %s", what, whom,
             strerror(errno));
    _exit(1);
}

static void arrange_descriptors(const struct launch *launch, int output, int errors) {
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int wanted[] = {[STDIN_FILENO] = launch->input < 0 ? nothing : launch->input,
                    [STDOUT_FILENO] = launch->output < 0 ? output : launch->output,
                    [STDERR_FILENO] = errors,
                    [WORKER_SOCKET] = launch->socket,
                    [WORKER_FILE] = launch->file};
    /* Out of the way first, so that none is closed before it has been copied. */
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        wanted[i] = fcntl(wanted[i], F_DUPFD_CLOEXEC, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        dup2(wanted[i], (int)i);
}

static bool set_limit(int resource, size_t value) {
    return setrlimit(resource, &(struct rlimit){value, value}) == 0;
}

/* The hard limit is kept, so that a program may raise its own stack as it would in a plain run. */
static bool set_soft_stack_limit(size_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit = (struct rlimit){bytes, bytes > limit.rlim_max ? bytes : limit.rlim_max};
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

static _Noreturn void be_the_program(const struct launch *launch, int output, int errors,
                                     struct tracer_report *report) {
    setsid();
    arrange_descriptors(launch, output, errors);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    set_limit(RLIMIT_CORE, 0);
    if (launch->largest_file)
        set_limit(RLIMIT_FSIZE, launch->largest_file);
    report->addresses_were_random =
        !launch->is_untraced &&
        personality((unsigned long)personality(0xFFFFFFFF) | ADDR_NO_RANDOMIZE) < 0;
    if (!launch->is_untraced && !filter_system_calls(launch->scans_memory))
        give_up(report, "install a seccomp filter, which must be allowed to measure ",
                launch->command[0]);
    /* Last, since this process's own stack may already be deeper. */
    if (launch->limits.stack_bytes && !set_soft_stack_limit(launch->limits.stack_bytes))
        give_up(report, "raise the stack above the hard limit of `ulimit -Hs` for ",
                launch->command[0]);
    execvpe(launch->command[0], (char *const *)launch->command, (char *const *)launch->environment);
    const char *name = launch->command[0];
    if (errno == ENOENT && !strchr(name, '/')) {
        snprintf(report->problem, sizeof report->problem,
                 "cannot run %.150s: it is not on PATH. For a file in this folder, write ./%.150s",
                 name, name);
        _exit(1);
    }
    give_up(report, "run ", name);
}

pid_t start_program(const struct launch *launch, int output, int errors,
                    struct tracer_report *report) {
    const long options = PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                         PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_TRACESECCOMP |
                         PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
    int traced[2];
    pid_t pid = pipe2(traced, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0) {
        snprintf(report->problem, sizeof report->problem, "cannot fork: %s", strerror(errno));
        return 0;
    }
    if (pid == 0) {
        close(traced[1]);
        if (read(traced[0], &(char){0}, 1) != 1)
            _exit(1);
        be_the_program(launch, output, errors, report);
    }
    bool started = (launch->is_untraced || ptrace(PTRACE_SEIZE, pid, NULL, options) == 0) &&
                   write(traced[1], "", 1) == 1;
    if (!started)
        snprintf(report->problem, sizeof report->problem,
                 "ptrace is forbidden here (%s), and a program cannot be watched without it. Allow "
                 "it: in a container's seccomp profile, as Docker's default does, and on a host by "
                 "setting "
                 "kernel.yama.ptrace_scope to 1. recbench cannot itself be under a debugger",
                 strerror(errno));
    close(traced[0]);
    close(traced[1]);
    if (!started)
        waitpid(pid, NULL, 0);
    return started ? pid : 0;
}

bool transfer_registers(enum __ptrace_request way, pid_t thread,
                        struct user_regs_struct *registers) {
    struct iovec set = {registers, sizeof *registers};
    return ptrace(way, thread, NT_PRSTATUS, &set) == 0 && set.iov_len == sizeof *registers;
}

uintptr_t stack_pointer_of(pid_t thread) {
    struct user_regs_struct registers;
    return transfer_registers(PTRACE_GETREGSET, thread, &registers)
               ? STACK_POINTER_IN_REGISTERS(registers)
               : 0;
}

/* A new stack holds, from the top: strings, the random gap, a few bytes more, and then a table of
 * argc, argv, envp and the auxiliary vector. Only the table has to move. */
bool start_stack_at_its_worst(pid_t process, size_t extra_bytes) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/mem", (int)process);
    int memory = open(path, O_RDWR | O_CLOEXEC);
    struct user_regs_struct registers = {0};
    transfer_registers(PTRACE_GETREGSET, process, &registers);
    uintptr_t start = STACK_POINTER_IN_REGISTERS(registers), head[2] = {0};
    bool moved = pread(memory, head, sizeof head, (off_t)start) == sizeof head && head[1] > start;

    uintptr_t strings = head[1], *table = moved ? malloc(strings - start) : NULL;
    moved = table && pread(memory, table, strings - start, (off_t)start) > 0;
    if (moved) {
        const uintptr_t *end = table + 1 + table[0] + 1;
        while (*end++) {
        }
        while (end[0] != AT_NULL)
            end += 2;
        size_t table_bytes = (size_t)(end + 2 - table) * sizeof *table;
        uintptr_t worst = strings - STACK_START_SPREAD((size_t)getpagesize()) - ARGUMENT_ALLOWANCE -
                          extra_bytes - table_bytes;
        /* libc aligns some frames to 64 bytes, so a peak would otherwise move with the environment.
         */
        worst -= worst % 64;
        STACK_POINTER_IN_REGISTERS(registers) = worst;
        /* The kernel has grown the stack by 128 KiB, or else as far as its limit allows. */
        moved = pwrite(memory, table, table_bytes, (off_t)worst) == (ssize_t)table_bytes &&
                transfer_registers(PTRACE_SETREGSET, process, &registers);
    }
    free(table);
    close(memory);
    return moved;
}
