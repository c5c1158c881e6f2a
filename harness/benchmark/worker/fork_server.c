#include "benchmark/worker/fork_server.h"

#include "base/clock.h"
#include "base/watchdog.h"
#include "benchmark/worker/faults.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t running_pid;
static sigset_t child_signal;

/* What the case's own constructors made of the signals that the worker needs for itself. */
static struct sigaction case_termination, case_child;

static _Noreturn void be_the_run(const struct job *job, perform_fn *perform) {
    this_run->pid = getpid();
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(WORKER_SOCKET);
    sigaction(SIGTERM, &case_termination, NULL);
    sigaction(SIGCHLD, &case_child, NULL);
    sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
    /* Standard output is /dev/null. */
    if (job->show_streams)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    else
        dup2(STDOUT_FILENO, STDERR_FILENO);
    perform(job, &this_run->outcome);
    run_conclude(STATUS_OK, "");
}

/* Returns false if the run had to be killed. */
static bool await(pid_t pid, int *wait_status) {
    const struct timespec period = {.tv_nsec = WATCHDOG_PERIOD_MS * 1000000L};
    struct watchdog watchdog = watchdog_start(this_run->allowed_seconds, 0);
    for (unsigned long allowances = 0;;) {
        sigtimedwait(&child_signal, NULL, &period);
        if (waitpid(pid, wait_status, WNOHANG) != 0)
            return true;
        if (allowances != this_run->time_limits_started) {
            allowances = this_run->time_limits_started;
            watchdog = watchdog_start(this_run->allowed_seconds, cpu_seconds_of(pid));
        } else if (watchdog_expired(&watchdog, cpu_seconds_of(pid), process_is_awake(pid))) {
            kill(pid, SIGKILL);
            waitpid(pid, wait_status, 0);
            return false;
        }
    }
}

static void explain_death(int wait_status) {
    char cause[32];
    if (WIFSIGNALED(wait_status))
        snprintf(cause, sizeof cause, "killed by signal %d", WTERMSIG(wait_status));
    else
        snprintf(cause, sizeof cause, "called exit(%d) midway", WEXITSTATUS(wait_status));
    run_set_status(STATUS_CRASHED, cause);
}

static void supervise(const struct job *job, perform_fn *perform) {
    *this_run = (struct run){.allowed_seconds = job->limits.seconds + 10};
    pid_t pid = fork();
    if (pid < 0) {
        run_blame_worker("start a run");
        return;
    }
    if (pid == 0)
        be_the_run(job, perform);
    running_pid = pid;
    int wait_status = 0;
    bool in_time = await(pid, &wait_status);
    kill(-pid, SIGKILL); /* whatever the run itself has started */
    running_pid = 0;
    if (!this_run->concluded && in_time)
        explain_death(wait_status);
    else if (!this_run->concluded)
        run_set_status(STATUS_TIMEOUT, "");
}

static void on_recbench_gone(int number) {
    (void)number;
    if (running_pid)
        kill(-running_pid, SIGKILL);
    _exit(0);
}

void fork_server_serve(perform_fn *perform) {
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_recbench_gone}, &case_termination);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &case_child);
    signal(SIGTTOU, SIG_IGN); /* a run is never in the terminal's foreground */
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child_signal, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    this_run =
        mmap(NULL, sizeof *this_run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (this_run == MAP_FAILED)
        _exit(1);
    faults_catch();
    other_stacks_prepare();
    struct job job;
    while (recv(WORKER_SOCKET, &job, sizeof job, 0) == sizeof job) {
        supervise(&job, perform);
        send(WORKER_SOCKET, &this_run->outcome, sizeof this_run->outcome, MSG_NOSIGNAL);
    }
    _exit(0);
}
