#include "program/tracer/executable.h"

#include "program/elf_sections.h"
#include "program/tracer/proc_files.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Whether running the file would give this user privileges, if there were no tracer. */
static bool grants_privileges(int file) {
    struct stat facts = {0};
    fstat(file, &facts);
    bool changes_user = (facts.st_mode & S_ISUID) && facts.st_uid != geteuid();
    bool changes_group = (facts.st_mode & S_ISGID) && facts.st_gid != getegid();
    bool is_root = geteuid() == 0;
    bool adds_capabilities = !is_root && fgetxattr(file, "security.capability", NULL, 0) > 0;
    return changes_user || changes_group || adds_capabilities;
}

/* Adds the name to the report's list, unless it is there already. It need not end with a NUL. */
static void add_compiler(struct tracer_report *report, const char *name, size_t length) {
    size_t used = strlen(report->compilers);
    if (memmem(report->compilers, used, name, length))
        return;
    const char *separator = used > 0 ? "; " : "";
    snprintf(report->compilers + used, sizeof report->compilers - used, "%s%.*s", separator,
             (int)length, name);
}

/* The .comment section names each compiler that had a part in the file, with a NUL after each. */
static void note_compilers(Elf_Scn *comment_section, struct tracer_report *report) {
    const Elf_Data *data = elf_rawdata(comment_section, NULL);
    if (!data || !data->d_buf)
        return;
    size_t offset = 0;
    while (offset < data->d_size) {
        const char *name = (const char *)data->d_buf + offset;
        size_t length = strnlen(name, data->d_size - offset);
        add_compiler(report, name, length);
        offset += length + 1;
    }
}

static bool section_contains(Elf_Scn *section, const char *text) {
    const Elf_Data *data = elf_rawdata(section, NULL);
    if (!data || !data->d_buf)
        return false;
    return memmem(data->d_buf, data->d_size, text, strlen(text)) != NULL;
}

/* Returns the self-checking runtime whose programs have this section, or NULL. */
static const struct runtime *runtime_with_section(Elf_Scn *section, const char *name) {
    for (size_t i = 0; i < runtime_count; i++) {
        const struct runtime *runtime = &runtimes[i];
        if (same_text(name, runtime->elf_section) &&
            section_contains(section, runtime->section_text))
            return runtime;
    }
    return NULL;
}

/* Returns whether a section shows a runtime that checks its own stacks. */
static bool note_sections(Elf *elf, struct tracer_report *report) {
    bool checks_own_stacks = false;
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section; section = elf_nextscn(elf, section)) {
        const char *name = name_of_section(elf, section);
        if (!name)
            continue;
        if (same_text(name, ".comment"))
            note_compilers(section, report);
        const struct runtime *runtime = runtime_with_section(section, name);
        if (runtime) {
            report->self_checking_runtime = runtime;
            checks_own_stacks = true;
        }
    }
    return checks_own_stacks;
}

bool note_executable(pid_t process, struct tracer_report *report) {
    int file = open(proc_path(process, "exe").text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    if (grants_privileges(file))
        report->lost_privileges = true;

    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    bool checks_own_stacks = false;
    if (elf)
        checks_own_stacks = note_sections(elf, report);
    elf_end(elf);
    close(file);
    return checks_own_stacks;
}
