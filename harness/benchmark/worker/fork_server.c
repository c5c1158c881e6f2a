#include "benchmark/worker/fork_server.h"

#include "base/clock.h"
#include "base/watchdog.h"
#include "benchmark/worker/faults.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Until a run starts a time limit of its own, it has this much more than the job allows. */
    SETUP_SECONDS = 10,
    NS_PER_MS = 1000000,
};

/* The run in progress, or 0. It is also the ID of that run's process group. */
static volatile sig_atomic_t running_pid;

static sigset_t only_sigchld;

/* The worker needs these two signals for itself, but a case's constructors may have set actions
 * for them. Each run gets those actions back. */
static struct sigaction case_sigterm_action, case_sigchld_action;

static void restore_signals_of_case(void) {
    sigaction(SIGTERM, &case_sigterm_action, NULL);
    sigaction(SIGCHLD, &case_sigchld_action, NULL);
    sigprocmask(SIG_UNBLOCK, &only_sigchld, NULL);
}

/* The worker's standard output is /dev/null, and its standard error is that of recbench. The run
 * sends both of its streams to one of the two. */
static void redirect_streams(const struct job *job) {
    if (job->show_streams)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    else
        dup2(STDOUT_FILENO, STDERR_FILENO);
}

static _Noreturn void run_in_child(const struct job *job, perform_fn *perform) {
    this_run->pid = getpid();
    /* With a process group of its own, the run can be killed together with all that it starts. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(WORKER_SOCKET);
    restore_signals_of_case();
    redirect_streams(job);
    perform(job, &this_run->outcome);
    run_conclude(STATUS_OK, "");
}

/* Waits for the run to end. Returns false if it passed its time limit and had to be killed. */
static bool wait_for_run(pid_t pid, int *wait_status) {
    const struct timespec period = {.tv_nsec = WATCHDOG_PERIOD_MS * NS_PER_MS};
    struct watchdog watchdog = watchdog_start(this_run->allowed_seconds, 0);
    unsigned long time_limits_seen = 0;
    while (true) {
        sigtimedwait(&only_sigchld, NULL, &period);
        if (waitpid(pid, wait_status, WNOHANG) != 0)
            return true;
        /* The run starts a new time limit for each piece of work, and the clock then restarts. */
        if (time_limits_seen != this_run->time_limits_started) {
            time_limits_seen = this_run->time_limits_started;
            watchdog = watchdog_start(this_run->allowed_seconds, cpu_seconds_of(pid));
        } else if (watchdog_expired(&watchdog, cpu_seconds_of(pid), process_is_awake(pid))) {
            kill(pid, SIGKILL);
            waitpid(pid, wait_status, 0);
            return false;
        }
    }
}

static void record_crash(int wait_status) {
    char cause[32];
    if (WIFSIGNALED(wait_status))
        snprintf(cause, sizeof cause, "killed by signal %d", WTERMSIG(wait_status));
    else
        snprintf(cause, sizeof cause, "called exit(%d) midway", WEXITSTATUS(wait_status));
    run_set_status(STATUS_CRASHED, cause);
}

/* Has a new run do the job, and leaves the outcome in `this_run`. */
static void supervise_job(const struct job *job, perform_fn *perform) {
    *this_run = (struct run){.allowed_seconds = job->limits.seconds + SETUP_SECONDS};
    pid_t pid = fork();
    if (pid < 0) {
        run_blame_worker("start a run");
        return;
    }
    if (pid == 0)
        run_in_child(job, perform);

    running_pid = pid;
    int wait_status = 0;
    bool ended_in_time = wait_for_run(pid, &wait_status);
    /* The case may have started processes that are still running. */
    kill(-pid, SIGKILL);
    running_pid = 0;

    if (this_run->concluded)
        return;
    if (ended_in_time)
        record_crash(wait_status);
    else
        run_set_status(STATUS_TIMEOUT, "");
}

/* The kernel sends SIGTERM when recbench dies, as set_up_signals asks it to. */
static void on_sigterm(int number) {
    (void)number;
    if (running_pid != 0)
        kill(-running_pid, SIGKILL);
    _exit(EXIT_SUCCESS);
}

static void set_up_signals(void) {
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_sigterm}, &case_sigterm_action);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &case_sigchld_action);
    /* A run is never in the terminal's foreground group, and must not be stopped for printing. */
    signal(SIGTTOU, SIG_IGN);
    /* SIGCHLD stays blocked, so that sigtimedwait cannot miss it. */
    sigemptyset(&only_sigchld);
    sigaddset(&only_sigchld, SIGCHLD);
    sigprocmask(SIG_SETMASK, &only_sigchld, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void map_shared_run(void) {
    this_run =
        mmap(NULL, sizeof *this_run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (this_run == MAP_FAILED)
        _exit(EXIT_FAILURE);
}

void fork_server_serve(perform_fn *perform) {
    set_up_signals();
    const struct rlimit no_core_dumps = {0};
    setrlimit(RLIMIT_CORE, &no_core_dumps);
    map_shared_run();
    faults_catch();
    other_stacks_prepare();

    struct job job;
    while (recv(WORKER_SOCKET, &job, sizeof job, 0) == sizeof job) {
        supervise_job(&job, perform);
        send(WORKER_SOCKET, &this_run->outcome, sizeof this_run->outcome, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS);
}
