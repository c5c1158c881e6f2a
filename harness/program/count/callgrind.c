#include "program/count/callgrind.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/shell.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The folder within a run's TMPDIR that stands in for Valgrind's own, and that gets the output. */
#define OWN_FOLDER ".recbench-callgrind"

enum { LARGEST_FILE_BYTES = 1 << 30 };

/* ---- Finding the tool */

/* Returns the path that Valgrind's launcher says that it starts, or NULL. */
static const char *path_of_tool(void) {
    const char *command[] = {"/bin/sh", "-c",
                             "valgrind -d --command-line-only=yes --tool=callgrind --version 2>&1",
                             NULL};
    const char *introduction = " launching ";
    char *output = process_output(command).data;
    const char *line = output ? strstr(output, introduction) : NULL;
    const char *path = NULL;
    if (line) {
        const char *start = line + strlen(introduction);
        path = path_resolved(permanent_text("%.*s", (int)strcspn(start, "\n"), start));
    }
    free(output);
    return path;
}

static void rename_debug_section(struct bytes tool) {
    static const char real_name[] = ".debug_info";
    static const char unused_name[sizeof real_name] = ".debug_none";
    char *place = memmem(tool.data, tool.length, real_name, sizeof real_name);
    if (place)
        memcpy(place, unused_name, sizeof unused_name);
}

const char *callgrind_find(struct callgrind *callgrind) {
    *callgrind = (struct callgrind){.path = path_of_tool()};
    if (!callgrind->path)
        return "valgrind is not installed. Install it, as with `sudo apt-get install valgrind`";
    callgrind->copy = file_read(callgrind->path, LARGEST_FILE_BYTES);
    if (!callgrind->copy.data)
        return permanent_text("cannot read %s: %s", callgrind->path, strerror(errno));
    rename_debug_section(callgrind->copy);
    return NULL;
}

/* ---- The command */

/* Without DEBUGINFOD_URLS, Valgrind tells no server which programs are being measured. */
static const char START_SCRIPT[] = "unset DEBUGINFOD_URLS\n"
                                   "export VALGRIND_LIB=\"$TMPDIR/" OWN_FOLDER "\"\n"
                                   "export RECBENCH_EXECS=0\n"
                                   "exec valgrind \"$@\"";

/* Valgrind starts this in place of the tool, for each program that a process executes. The process
 * keeps its id, so only a count of those programs keeps one from overwriting the output of another.
 * Valgrind needs a TMPDIR in which it may write, even if the program has cleared its environment.
 */
static const char TOOL_SCRIPT[] = "#!/bin/sh\n"
                                  "export RECBENCH_EXECS=$((RECBENCH_EXECS + 1))\n"
                                  "export TMPDIR=\"${TMPDIR:-$VALGRIND_LIB}\"\n"
                                  "exec \"$VALGRIND_LIB/copy\" \"$@\"\n";

static const char *const options[] = {
    "--command-line-only=yes",
    "--tool=callgrind",
    "--quiet",
    "--vgdb=no",
    "--trace-children=yes",
    "--log-file=%q{VALGRIND_LIB}/log.%p.%q{RECBENCH_EXECS}",
    "--callgrind-out-file=%q{VALGRIND_LIB}/out.%p.%q{RECBENCH_EXECS}",
    /* Otherwise Callgrind forgets all that a process did before it called exec. */
    "--dump-before=execve",
    "--dump-before=execveat",
    "--dump-before=fexecve",
    /* The rest give the form of output that profile.c reads. */
    "--skip-direct-rec=no",
    "--dump-instr=yes",
    "--dump-line=no",
    "--compress-pos=no",
    "--compress-strings=no",
    "--demangle=no",
    "--show-below-main=yes",
};

/* The option takes a list of globs with commas between them, so a comma in a name becomes a `?`. */
static const char *option_to_skip(struct names skipped) {
    struct names patterns = {0};
    for (size_t i = 0; i < skipped.count; i++) {
        char *name = with_replaced(skipped.items[i], ",", "?");
        APPEND(patterns, permanent_text("%s,*/%s", name, name));
        free(name);
    }
    const char *option = permanent_text("--trace-children-skip=%s", names_joined(patterns, ","));
    names_free(&patterns);
    return option;
}

struct names callgrind_command(struct names command, struct names skipped) {
    struct names words = {0};
    const char *const shell[] = {"/bin/sh", "-c", START_SCRIPT, "sh"};
    for (size_t i = 0; i < COUNT_OF(shell); i++)
        APPEND(words, shell[i]);
    for (size_t i = 0; i < COUNT_OF(options); i++)
        APPEND(words, options[i]);
    APPEND(words, permanent_text("--separate-recs=%d", DEEPEST_LEVEL));
    if (skipped.count > 0)
        APPEND(words, option_to_skip(skipped));
    APPEND(words, "--");
    APPEND_ALL(words, command);
    return words;
}

/* ---- Filling the folder. This part runs in a child process, since a file cannot be executed while
 * any process has it open for writing, and another thread of recbench may fork at any moment. */

struct filling {
    const struct callgrind *callgrind;
    const char *folder;
};

static bool write_executable(const char *name, const char *data, size_t length) {
    int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    if (file < 0)
        return false;
    bool is_written = write(file, data, length) == (ssize_t)length;
    return close(file) == 0 && is_written;
}

/* Links to the parts of Valgrind that Callgrind needs, for each platform that is installed. */
static bool link_installed_files(const char *tool_path) {
    int folder_length = (int)(basename(tool_path) - tool_path);
    const char *installed = permanent_text("%.*s", folder_length, tool_path);
    DIR *listing = opendir(installed);
    if (!listing)
        return false;
    bool is_linked = true;
    for (struct dirent *entry = readdir(listing); entry && is_linked; entry = readdir(listing))
        if (fnmatch("@(callgrind-*|vgpreload_core-*|*.supp)", entry->d_name, FNM_EXTMATCH) == 0)
            is_linked =
                symlink(permanent_text("%s%s", installed, entry->d_name), entry->d_name) == 0;
    closedir(listing);
    return is_linked;
}

static bool fill_folder(const struct callgrind *callgrind, const char *folder) {
    bool has_own_folder =
        chdir(folder) == 0 && mkdir(OWN_FOLDER, S_IRWXU) == 0 && chdir(OWN_FOLDER) == 0;
    if (!has_own_folder || !link_installed_files(callgrind->path) ||
        !write_executable("copy", callgrind->copy.data, callgrind->copy.length))
        return false;
    /* Where TMPDIR is mounted with `noexec`, the link to the installed tool has to do. */
    if (access("copy", X_OK) != 0)
        return true;
    const char *tool_name = basename(callgrind->path);
    return unlink(tool_name) == 0 && write_executable(tool_name, TOOL_SCRIPT, strlen(TOOL_SCRIPT));
}

static void fill_folder_in_child(const void *request, void *error_number) {
    const struct filling *filling = request;
    /* A write that is cut short sets no errno, and means that the disk is full. */
    errno = ENOSPC;
    if (!fill_folder(filling->callgrind, filling->folder))
        *(int *)error_number = errno;
}

const char *callgrind_fill_folder(const struct callgrind *callgrind, const char *folder) {
    struct filling filling = {.callgrind = callgrind, .folder = folder};
    int *error_number;
    const char *problem = run_in_child_process(fill_folder_in_child, &filling,
                                               (void **)&error_number, sizeof *error_number);
    if (!problem && *error_number != 0)
        problem = permanent_text("cannot copy Callgrind to TMPDIR: %s", strerror(*error_number));
    munmap(error_number, sizeof *error_number);
    return problem;
}

/* ---- Reading the folder. Each program that ran has a file "log.ID" from its start. Its output is
 * "out.ID" if it exited, and "out.ID.1", "out.ID.2" and so on for each time that it called exec. */

/* The caller frees the text, which is NULL if the file cannot be read. */
static char *read_own_file(const char *folder, const char *name) {
    char *path = formatted("%s/" OWN_FOLDER "/%s", folder, name);
    char *text = file_read(path, LARGEST_FILE_BYTES).data;
    free(path);
    return text;
}

/* Takes ownership of the name. Returns whether that file holds complete output. */
static bool add_output(struct profile *profile, const char *folder, char *name,
                       struct symbols *symbols) {
    char *text = read_own_file(folder, name);
    bool is_complete = text && profile_add_output(profile, text, symbols);
    free(text);
    free(name);
    return is_complete;
}

static const char *fault_in_log(const char *folder, const char *log_name) {
    const char *introduction = "Process terminating with default action of ";
    char *log = read_own_file(folder, log_name);
    const char *line = log ? strstr(log, introduction) : NULL;
    const char *fault = NULL;
    if (line) {
        const char *start = line + strlen(introduction);
        fault = permanent_text("%.*s", (int)strcspn(start, ":\n"), start);
    }
    free(log);
    return fault;
}

static void read_program(const char *folder, const char *log_name, struct symbols *symbols,
                         struct callgrind_output *output) {
    const char *id = log_name + strlen("log.");
    /* The ID ends with RECBENCH_EXECS, which is 1 for the program that the command itself
     * starts. */
    bool is_first = fnmatch("*.1", id, 0) == 0;
    struct profile *profile = is_first ? &output->of_first_program : &output->of_later_programs;
    bool has_exited = add_output(profile, folder, formatted("out.%s", id), symbols);
    unsigned execs = 0;
    while (add_output(profile, folder, formatted("out.%s.%u", id, execs + 1), symbols))
        execs++;
    if (!has_exited && execs == 0)
        output->lacks_a_process = true;
    if (!output->fault)
        output->fault = fault_in_log(folder, log_name);
}

struct callgrind_output callgrind_read_folder(const char *folder, struct symbols *symbols) {
    char *path = formatted("%s/" OWN_FOLDER, folder);
    DIR *listing = opendir(path);
    free(path);
    if (!listing)
        return (struct callgrind_output){.lacks_a_process = true};
    struct callgrind_output output = {0};
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (fnmatch("log.*", entry->d_name, 0) == 0)
            read_program(folder, entry->d_name, symbols, &output);
    closedir(listing);
    if (output.of_first_program.count == 0 && output.of_later_programs.count == 0)
        output.lacks_a_process = true;
    return output;
}
