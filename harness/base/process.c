/* Starts and waits for other processes, and ends the forked ones if recbench is interrupted. */
#include "base/process.h"

#include "base/memory.h"
#include "base/worker_descriptors.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- The forked children that are still running */

/* The pool has at most 1,024 threads, each with at most two children, and a few more are idle. */
enum { MOST_CHILDREN = 4096 };

/* A free slot holds 0. A signal handler reads the slots, so they are atomic and have no lock. */
static _Atomic pid_t children[MOST_CHILDREN];

static _Atomic bool is_interrupted;

/* Puts the child in a free slot, and returns which. */
static size_t register_child(pid_t child) {
    size_t slot = 0;
    while (true) {
        /* A failed exchange overwrites this variable, so it is set afresh for each slot. */
        pid_t no_child = 0;
        if (atomic_compare_exchange_strong(&children[slot], &no_child, child))
            return slot;
        slot = (slot + 1) % MOST_CHILDREN;
    }
}

static _Atomic int parting_descriptor;
static const char *_Atomic parting_text;

void process_set_parting_text(int descriptor, const char *text) {
    parting_descriptor = descriptor;
    parting_text = text;
}

/* This runs in a signal handler, so it cannot use stdio. */
static void write_parting_text(void) {
    /* A second signal may be handled on another thread, and must not write the text again. */
    const char *unwritten = atomic_exchange(&parting_text, NULL);
    /* Ctrl-C also ends whatever reads a pipe, and recbench must still end by its own signal. */
    signal(SIGPIPE, SIG_IGN);
    while (unwritten && *unwritten != '\0') {
        ssize_t written = write(parting_descriptor, unwritten, strlen(unwritten));
        if (written <= 0)
            return;
        unwritten += written;
    }
}

/* A tracer may use up one SIGTERM on a run that was ending anyway, and then wait for its next
 * request. So the signal is repeated until the child has gone. */
static void end_child(pid_t child) {
    enum { PAUSE_MILLISECONDS = 5 };
    while (kill(child, SIGTERM) == 0 && waitpid(child, NULL, WNOHANG) == 0)
        poll(NULL, 0, PAUSE_MILLISECONDS);
}

/* Waits for each child to clean up before the signal ends recbench. Once recbench has gone, no
 * measured program is then still running, and no input is left on the disk. */
static void on_interruption(int number) {
    is_interrupted = true;
    for (size_t slot = 0; slot < MOST_CHILDREN; slot++) {
        pid_t child = children[slot];
        if (child != 0)
            end_child(child);
    }
    signal(number, SIG_DFL);
    write_parting_text();
    raise(number);
}

void process_halt_if_interrupted(void) {
    while (is_interrupted)
        pause();
}

/* ---- recbench's own process */

/* If a standard stream stayed closed, the next file to be opened would take its number. open gives
 * the lowest free number, so this fills the gaps until it gets a higher one. */
static void fill_closed_standard_streams(void) {
    int descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = open("/dev/null", O_RDONLY);
    close(descriptor);
}

/* A signal that the parent chose to ignore, as nohup does, stays ignored. */
static void catch_interruption(int number) {
    sighandler_t inherited = signal(number, on_interruption);
    if (inherited == SIG_IGN)
        signal(number, SIG_IGN);
}

void process_start_clean(void) {
    fill_closed_standard_streams();
    signal(SIGPIPE, SIG_DFL); /* a closed pipe should end the program quietly */
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, no child's status could be read */
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` should fail, as on a full disk */
    catch_interruption(SIGINT);
    catch_interruption(SIGTERM);
    catch_interruption(SIGHUP);
}

static bool starts_with_any(const char *text, const char *const *prefixes) {
    for (size_t i = 0; prefixes[i]; i++)
        if (strncmp(text, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

struct names environment_without(const char *const *prefixes) {
    struct names kept = {0};
    for (size_t i = 0; environ[i]; i++)
        if (!starts_with_any(environ[i], prefixes))
            APPEND(kept, environ[i]);
    return kept;
}

/* ---- Running other programs */

/* Returns the actions that give a new process /dev/null as its stdin and its stdout. The caller may
 * add to them, and spawn destroys them. */
static posix_spawn_file_actions_t null_input_and_output(void) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
    return actions;
}

/* The new process's stdin must still be /dev/null at this point of the actions. */
static void discard_errors(posix_spawn_file_actions_t *actions) {
    posix_spawn_file_actions_adddup2(actions, STDIN_FILENO, STDERR_FILENO);
}

enum { NO_SPAWN_FLAGS = 0 };

/* Returns the new process, or else 0 with errno set. */
static pid_t spawn(const char *const *command, const char *const *environment,
                   posix_spawn_file_actions_t *actions, short flags) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    char *const *variables = environment ? (char *const *)environment : environ;
    pid_t pid;
    int error =
        posix_spawnp(&pid, command[0], actions, &attributes, (char *const *)command, variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(actions);
    errno = error;
    return error ? 0 : pid;
}

/* Takes what spawn returned, and waits for that process. */
static bool ends_in_success(pid_t pid) {
    if (pid == 0)
        return false;
    int status;
    return waitpid(pid, &status, 0) == pid && status == 0;
}

bool process_run(const char *const *command, const char *const *environment, bool quiet) {
    posix_spawn_file_actions_t actions = null_input_and_output();
    if (quiet)
        discard_errors(&actions);
    else
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t pid = spawn(command, environment, &actions, NO_SPAWN_FLAGS);
    return ends_in_success(pid);
}

struct bytes process_output(const char *const *command) {
    int file = memfd_create("recbench-output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions = null_input_and_output();
    posix_spawn_file_actions_adddup2(&actions, file, STDOUT_FILENO);

    /* With this variable set, binutils would tell a server which files are being read. */
    static const char *const unwanted[] = {"DEBUGINFOD_URLS=", NULL};
    struct names environment = environment_without(unwanted);
    APPEND(environment, NULL);
    pid_t pid = spawn(command, environment.items, &actions, NO_SPAWN_FLAGS);
    names_free(&environment);

    struct bytes output = {0};
    if (ends_in_success(pid) && lseek(file, 0, SEEK_SET) == 0)
        output = descriptor_read(file, SIZE_MAX);
    close(file);
    return output;
}

pid_t process_start_worker(const char *const *command, const char *const *environment, int socket,
                           int file, bool quiet) {
    posix_spawn_file_actions_t actions = null_input_and_output();
    if (quiet)
        discard_errors(&actions);
    /* Either descriptor may have the number that the other is to get. So the file waits on stdin
     * while the socket moves, and stdin then gets /dev/null back from stdout. */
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

/* ---- Running a function in a forked child */

/* Works like fork. The child has every signal blocked, and the parent gets its slot. */
static pid_t fork_registered_child(size_t *slot) {
    /* The child inherits the blocked signals. This thread keeps them blocked until on_interruption
     * can find the child. */
    sigset_t all_signals;
    sigset_t usual_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &usual_mask);
    pid_t child = fork();
    if (child == 0) {
        /* In a group of its own, the child gets no signal from the terminal, only from its parent.
         */
        setpgid(0, 0);
        /* An ignored signal would stay ignored in any program that the child starts. */
        for (int number = 1; number < NSIG; number++)
            signal(number, SIG_DFL);
        return 0;
    }
    if (child > 0)
        *slot = register_child(child);
    pthread_sigmask(SIG_SETMASK, &usual_mask, NULL);
    return child;
}

/* Called in the child. Returns false if the parent died before the child could ask to be told. */
static bool tie_to_parent(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    return getppid() == parent;
}

/* Returns the child's status, as waitpid gives it. */
static int wait_for_child(pid_t child) {
    int status = 0;
    /* waitpid fails if on_interruption took the status, and that is about to end this process. */
    while (waitpid(child, &status, 0) != child)
        pause();
    return status;
}

static const char *cannot_start_process(void) {
    return permanent_text("cannot start a process: %s", strerror(errno));
}

const char *run_in_child_process(void (*work)(const void *request, void *answer),
                                 const void *request, void **answer, size_t answer_bytes) {
    *answer = mmap(NULL, answer_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (*answer == MAP_FAILED)
        return cannot_start_process();

    pid_t parent = getpid();
    size_t slot = 0;
    pid_t child = fork_registered_child(&slot);
    if (child == 0) {
        if (tie_to_parent(parent))
            work(request, *answer);
        _exit(0);
    }
    if (child < 0)
        return cannot_start_process();

    int status = wait_for_child(child);
    children[slot] = 0;
    return status == 0 ? NULL : "the tracer ended unexpectedly";
}

/* Other threads had pipes and sockets open at the fork. If a child kept its copies, those at their
 * far ends would never see them close. */
static void close_what_exec_would(int kept_descriptor) {
    DIR *descriptors = opendir("/proc/self/fd");
    if (!descriptors)
        return;
    for (struct dirent *entry = readdir(descriptors); entry; entry = readdir(descriptors)) {
        /* "." and ".." are read as 0. That is stdin, which exec keeps, so they close nothing. */
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        bool is_needed = descriptor == kept_descriptor || descriptor == dirfd(descriptors);
        if (!is_needed && fcntl(descriptor, F_GETFD) == FD_CLOEXEC)
            close(descriptor);
    }
    closedir(descriptors);
}

const char *serving_child_start(void (*serve)(int socket, void *context), void *context,
                                struct serving_child *child) {
    enum { PARENTS_END, CHILDS_END };
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return cannot_start_process();
    child->socket = ends[PARENTS_END];
    child->id = fork_registered_child(&child->slot);
    if (child->id == 0) {
        close(ends[PARENTS_END]);
        close_what_exec_would(ends[CHILDS_END]);
        serve(ends[CHILDS_END], context);
        _exit(0);
    }
    const char *problem = NULL;
    if (child->id < 0) {
        problem = cannot_start_process();
        close(ends[PARENTS_END]);
    }
    close(ends[CHILDS_END]);
    return problem;
}

void serving_child_stop(const struct serving_child *child) {
    /* Unlike close, this reaches the child even while a newer child has a copy of the socket. */
    shutdown(child->socket, SHUT_RDWR);
    close(child->socket);
    wait_for_child(child->id);
    children[child->slot] = 0;
}
