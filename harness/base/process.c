#include "base/process.h"

#include "base/memory.h"
#include "base/worker_descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DELEGATES = 1024 };

static _Atomic pid_t delegates[MOST_DELEGATES];

/* So that, by the time that recbench has gone, so have a program's processes and its input. */
static void on_interruption(int number) {
    for (size_t i = 0; i < MOST_DELEGATES; i++) {
        pid_t pid = delegates[i];
        if (pid && kill(pid, SIGTERM) == 0)
            waitpid(pid, NULL, 0);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void process_start_clean(void) {
    /* Were a standard stream closed, another file would take its number. */
    int spare;
    do
        spare = open("/dev/null", O_RDONLY);
    while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe should end the program quietly */
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` should fail, as on a full disk */
    static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(interruptions); i++)
        if (signal(interruptions[i], on_interruption) == SIG_IGN)
            signal(interruptions[i], SIG_IGN);
}

struct names environment_without(const char *const *prefixes) {
    struct names kept = {0};
    for (char **variable = environ; *variable; variable++) {
        const char *const *prefix = prefixes;
        while (*prefix && strncmp(*variable, *prefix, strlen(*prefix)) != 0)
            prefix++;
        if (!*prefix)
            APPEND(kept, *variable);
    }
    return kept;
}

static posix_spawn_file_actions_t standard_streams(bool show_output, bool show_errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, show_output ? STDERR_FILENO : STDIN_FILENO,
                                     STDOUT_FILENO);
    if (!show_errors)
        posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDERR_FILENO);
    return actions;
}

static pid_t spawn(const char *const *command, const char *const *environment,
                   posix_spawn_file_actions_t *actions, short flags) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    pid_t pid;
    int error = posix_spawnp(&pid, command[0], actions, &attributes, (char *const *)command,
                             environment ? (char *const *)environment : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(actions);
    errno = error;
    return error ? 0 : pid;
}

bool process_run(const char *const *command, const char *const *environment, bool quiet) {
    posix_spawn_file_actions_t actions = standard_streams(!quiet, !quiet);
    pid_t pid = spawn(command, environment, &actions, 0);
    int status;
    return pid && waitpid(pid, &status, 0) == pid && status == 0;
}

struct bytes process_output(const char *const *command) {
    int file = memfd_create("recbench-output", MFD_CLOEXEC), status;
    posix_spawn_file_actions_t actions = standard_streams(false, true);
    posix_spawn_file_actions_adddup2(&actions, file, STDOUT_FILENO);
    /* Or binutils would tell a server which files are being read. */
    struct names environment = environment_without((const char *[]){"DEBUGINFOD_URLS=", NULL});
    APPEND(environment, NULL);
    pid_t pid = spawn(command, environment.items, &actions, 0);
    names_free(&environment);
    struct bytes output = {0};
    if (pid && waitpid(pid, &status, 0) == pid && status == 0 && lseek(file, 0, SEEK_SET) == 0)
        output = descriptor_read(file, SIZE_MAX);
    close(file);
    return output;
}

pid_t process_start_worker(const char *const *command, const char *const *environment, int socket,
                           int file, bool quiet) {
    posix_spawn_file_actions_t actions = standard_streams(false, !quiet);
    /* By way of standard input, in case either is already where the other must go. */
    posix_spawn_file_actions_adddup2(&actions, file, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, WORKER_SOCKET);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, WORKER_FILE);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDIN_FILENO);
    return spawn(command, environment, &actions, POSIX_SPAWN_SETPGROUP);
}

void process_stop_worker(pid_t worker) {
    kill(-worker, SIGKILL);
    waitpid(worker, NULL, 0);
}

const char *run_in_child_process(void (*work)(const void *request, void *answer),
                                 const void *request, void **answer, size_t answer_bytes) {
    void *shared = *answer =
        mmap(NULL, answer_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pid_t parent = getpid(), pid = shared == MAP_FAILED ? -1 : fork();
    if (pid == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() == parent)
            work(request, shared);
        _exit(0);
    }
    if (pid < 0) {
        pthread_sigmask(SIG_SETMASK, &usual, NULL);
        return permanent_text("cannot start a process: %s", strerror(errno));
    }
    size_t slot = 0;
    while (!atomic_compare_exchange_strong(&delegates[slot], &(pid_t){0}, pid))
        slot = (slot + 1) % MOST_DELEGATES;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    int status = 0;
    /* If the handler has taken the status, it is about to end this process. */
    while (waitpid(pid, &status, 0) != pid)
        pause();
    delegates[slot] = 0;
    return status ? "the tracer ended unexpectedly" : NULL;
}
