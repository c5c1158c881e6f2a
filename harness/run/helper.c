/* The far side of isolate.h: forks a child a job, limits it, and reports how it ended. */
#include "base/clock.h"
#include "base/fail.h"
#include "run/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <gmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Beyond --memory: the program's own data, and the allocator's slack. */
enum { MEMORY_ALLOWANCE = 64 << 20 };

static struct outcome *outcome; /* shared, so it survives however the child dies */
static volatile sig_atomic_t child_pid;
static int output_descriptor;
static timer_t timer;
static size_t memory_bytes;

static void add_activity_to(const char *cause) {
    char *end =
        stpncpy(outcome->cause, cause, sizeof outcome->cause - sizeof outcome->activity - 1);
    if (*cause && *outcome->activity)
        *end++ = ' ';
    *stpncpy(end, outcome->activity, sizeof outcome->activity - 1) = '\0';
}

void child_conclude(enum run_status status, const char *cause) {
    /* These two are verdicts on the case, whatever the child had turned to. */
    if (status == RUN_OK || status == RUN_WRONG_VALUE)
        *outcome->activity = '\0';
    add_activity_to(cause);
    outcome->status = status;
    outcome->concluded = true;
    _exit(0);
}

static void blame_the_harness(const char *what) {
    snprintf(outcome->cause, sizeof outcome->cause, "cannot %s: %s", what, strerror(errno));
    outcome->harness_failed = outcome->concluded = true;
}

void child_give_up(const char *what) {
    blame_the_harness(what);
    _exit(0);
}

void child_allow(double seconds, const char *activity) {
    int64_t deadline = clock_ns() + (int64_t)(seconds * 1e9);
    struct itimerspec when = {.it_value = {deadline / 1000000000, deadline % 1000000000}};
    *stpncpy(outcome->activity, activity, sizeof outcome->activity - 1) = '\0';
    outcome->deadline_ns = deadline;
    timer_settime(timer, TIMER_ABSTIME, &when, NULL);
}

FILE *child_output(void) {
    static FILE *stream;
    if (!stream && !(stream = fdopen(output_descriptor, "w")))
        child_give_up("open a run's output");
    return stream;
}

static const struct {
    int number;
    const char *cause;
} faults[] = {
    {SIGSEGV, "segmentation fault (SIGSEGV)"},
    {SIGBUS, "bus error (SIGBUS)"},
    {SIGABRT, "aborted (SIGABRT)"},
    {SIGFPE, "arithmetic fault (SIGFPE)"},
    {SIGILL, "illegal instruction (SIGILL)"},
    {SIGTRAP, "trap (SIGTRAP)"},
};

/* It never returns: jumping out of GMP or malloc is undefined, and exiting leaves no core. */
static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    bool bad_access = number == SIGSEGV && info->si_code > 0;
    if (bad_access && mapped_stack_guards(info->si_addr))
        child_conclude(*outcome->activity ? RUN_CRASHED : RUN_STACK_OVERFLOW,
                       *outcome->activity ? "stack overflow" : "");
    if (bad_access && info->si_code != SI_KERNEL && (uintptr_t)info->si_addr < 4096)
        child_conclude(RUN_CRASHED, "null dereference (SIGSEGV)");
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i].number == number)
            child_conclude(RUN_CRASHED, faults[i].cause);
}

static void catch_faults(void) {
    /* SIGSTKSZ is a run-time value that grows with the CPU's vector state. */
    stack_t spare = {.ss_size = (size_t)SIGSTKSZ + 65536};
    spare.ss_sp =
        mmap(NULL, spare.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (spare.ss_sp == MAP_FAILED || sigaltstack(&spare, NULL) != 0)
        child_give_up("set up a signal stack");
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i].number, &action, NULL);
}

static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

/* The data limit catches what the heap counter cannot: mmap, and the allocator's overhead. */
void child_make_room_for_stack(size_t bytes) {
    set_limit(RLIMIT_DATA, bytes + memory_bytes + MEMORY_ALLOWANCE);
}

static _Noreturn void be_the_child(const struct job *job) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGTERM, SIG_DFL);
    int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(job->show_streams ? STDERR_FILENO : nowhere, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    catch_faults();
    set_limit(RLIMIT_CORE, 0);
    memory_bytes = job->limits.memory_bytes;
    /* SIGKILL cannot be blocked, and puts no signal frame on the measured stack. */
    struct sigevent expiry = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    if (timer_create(CLOCK_MONOTONIC, &expiry, &timer) != 0)
        child_give_up("set a time limit");
    job_perform(job, outcome);
    child_conclude(RUN_OK, "");
}

static void explain_death(int wait_status) {
    int number = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    bool expired = number == SIGKILL && outcome->deadline_ns && clock_ns() >= outcome->deadline_ns;
    char cause[32] = "";
    if (!expired)
        snprintf(cause, sizeof cause, number ? "killed by signal %d" : "called exit(%d) midway",
                 number ? number : WEXITSTATUS(wait_status));
    outcome->status = expired ? RUN_TIMEOUT : RUN_CRASHED;
    add_activity_to(cause);
}

static void supervise(const struct job *job, int socket) {
    *outcome = (struct outcome){0};
    pid_t pid = fork();
    if (pid < 0) {
        blame_the_harness("start a run");
        return;
    }
    if (pid == 0) {
        close(socket);
        be_the_child(job);
    }
    child_pid = pid;
    int wait_status = 0;
    waitpid(pid, &wait_status, 0);
    kill(-pid, SIGKILL); /* whatever the run itself has started */
    child_pid = 0;
    if (!outcome->concluded)
        explain_death(wait_status);
}

static void on_harness_gone(int number) {
    (void)number;
    if (child_pid)
        kill(-child_pid, SIGKILL);
    _exit(0);
}

/* malloc, and a GMP that picks routines by CPU, set themselves up in their first call. That is
 * no part of any case's figures. */
static void warm_up_libraries(void) {
    mpz_t number;
    mpz_init_set_ui(number, 1);
    mpz_mul_ui(number, number, 3);
    mpz_clear(number);
}

void helper_serve(int socket, int output) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGTERM, on_harness_gone);
    signal(SIGTTOU, SIG_IGN); /* a run is never in the terminal's foreground */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_NAME, "recbench-run");
    output_descriptor = output;
    outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    warm_up_libraries();
    struct job job;
    while (outcome != MAP_FAILED && recv(socket, &job, sizeof job, 0) == sizeof job) {
        /* The harness may have sent this and died before the death signal was asked for. */
        if (recv(socket, &(char){0}, 1, MSG_DONTWAIT | MSG_PEEK) == 0)
            break;
        supervise(&job, socket);
        send(socket, outcome, sizeof *outcome, MSG_NOSIGNAL);
    }
    _exit(0);
}
