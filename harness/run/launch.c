/* The harness's side of isolate.h: starts helpers, and trades jobs for outcomes. */
#include "base/fail.h"
#include "run/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* glibc picks its string and maths routines by CPU, and they differ in stack and instructions.
 * Every x86-64 has the SSE2 ones, so all but timed runs are held to those. */
#define PLAIN_CPU                                                                                  \
    "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX512VL,-FMA,-FMA4,-BMI2,-ERMS,-FSRM,"  \
    "-SSSE3,-SSE4_1,-SSE4_2,-AVX_Fast_Unaligned_Load,-Prefer_ERMS,-Prefer_FSRM,"                   \
    "Fast_Unaligned_Load,-Slow_BSF:glibc.cpu.x86_non_temporal_threshold=0x600000"

static struct helper {
    pid_t pid;
    int socket;
} helpers[JOB_KINDS];

static int output = -1;

static bool would_change_figures(const char *variable) {
    static const char *const prefixes[] = {"GLIBC_TUNABLES=", "MALLOC_", "LD_PRELOAD=", "LD_BIND_",
                                           "LD_AUDIT="};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(variable, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static char **helper_environment(enum job_kind kind) {
    size_t count = 0, kept = 0;
    while (environ[count])
        count++;
    char **variables = resize(NULL, count + 3, sizeof *variables);
    for (size_t i = 0; i < count; i++)
        if (!would_change_figures(environ[i]))
            variables[kept++] = environ[i];
    /* Lazy binding takes 3 KB of the measured stack, and libgmp binds lazily itself. */
    variables[kept++] = "LD_BIND_NOW=1";
    if (kind != JOB_TIME)
        variables[kept++] = PLAIN_CPU;
    variables[kept] = NULL;
    return variables;
}

static void stop_helpers(void) {
    for (size_t i = 0; i < JOB_KINDS; i++)
        if (helpers[i].pid) {
            kill(-helpers[i].pid, SIGKILL);
            waitpid(helpers[i].pid, NULL, 0);
        }
}

static void start_helper(enum job_kind kind) {
    if (output < 0 && (output = memfd_create("recbench-output", 0)) >= 0)
        atexit(stop_helpers);
    int ends[2];
    if (output < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0)
        fail("cannot start a run: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);

    /* Through /proc, it is this very program even if a rebuild has replaced the file. */
    char program[32], socket_text[16], output_text[16], profile[64];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    snprintf(socket_text, sizeof socket_text, "%d", ends[1]);
    snprintf(output_text, sizeof output_text, "%d", output);
    snprintf(profile, sizeof profile, "--callgrind-out-file=/proc/self/fd/%d", output);
    char *native[] = {"recbench", HELPER_FLAG, socket_text, output_text, NULL};
    char *counted[] = {"valgrind",  "--command-line-only=yes",
                       "--quiet",   "--tool=callgrind",
                       "--vgdb=no", "--toggle-collect=measured_call",
                       profile,     program,
                       HELPER_FLAG, socket_text,
                       output_text, NULL};

    /* A process group of its own lets one signal end all that a run has started. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char **environment = helper_environment(kind);
    const char *file = kind == JOB_COUNT ? counted[0] : program;
    int error = posix_spawnp(&helpers[kind].pid, file, NULL, &attributes,
                             kind == JOB_COUNT ? counted : native, environment);
    if (error)
        fail("cannot start %s: %s", file, strerror(error));
    free(environment);
    posix_spawnattr_destroy(&attributes);
    close(ends[1]);
    helpers[kind].socket = ends[0];
}

struct outcome isolate_run(const struct job *job) {
    if (!helpers[job->kind].pid)
        start_helper(job->kind);
    int socket = helpers[job->kind].socket;
    struct outcome outcome;
    if (ftruncate(output, 0) != 0 || lseek(output, 0, SEEK_SET) != 0 ||
        send(socket, job, sizeof *job, MSG_NOSIGNAL) != sizeof *job ||
        recv(socket, &outcome, sizeof outcome, 0) != sizeof outcome)
        fail("the %s ended unexpectedly",
             job->kind == JOB_COUNT ? "Valgrind process" : "process that starts runs");
    outcome.cause[sizeof outcome.cause - 1] = '\0';
    if (outcome.harness_failed)
        fail("%s", outcome.cause);
    return outcome;
}

FILE *isolate_output(void) {
    FILE *stream = fdopen(fcntl(output, F_DUPFD_CLOEXEC, 0), "r");
    if (!stream)
        fail("cannot read a run's output: %s", strerror(errno));
    rewind(stream);
    return stream;
}

bool isolate_has_valgrind(void) {
    char *command[] = {"valgrind", "--version", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid;
    int status = posix_spawnp(&pid, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0 && waitpid(pid, &status, 0) == pid && status == 0;
}

void isolate_start(int argc, char **argv) {
    /* Were a standard stream closed, a run's output would take its number and be redirected. */
    int spare;
    do
        spare = open("/dev/null", O_RDONLY);
    while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
    /* A parent may have left these ignored. A closed pipe should end the program quietly. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGCHLD, SIG_DFL);
    /* A write past `ulimit -f` should fail with a message, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    if (argc == 4 && strcmp(argv[1], HELPER_FLAG) == 0)
        helper_serve((int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
}
