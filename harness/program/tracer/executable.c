#include "program/tracer/executable.h"

#include "base/text.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The section holds one text for each compiler that had a part in the file. */
static void note_compilers(const Elf_Data *comment, struct tracer_report *report) {
    const char *texts = comment->d_buf;
    for (size_t at = 0, length; texts && at < comment->d_size; at += length + 1) {
        length = strnlen(texts + at, comment->d_size - at);
        size_t had = strlen(report->compilers);
        if (!memmem(report->compilers, had, texts + at, length))
            snprintf(report->compilers + had, sizeof report->compilers - had, "%s%.*s",
                     had ? "; " : "", (int)length, texts + at);
    }
}

bool note_executable(pid_t process, struct tracer_report *report) {
    int file = open(permanent_text("/proc/%d/exe", (int)process), O_RDONLY | O_CLOEXEC);
    struct stat facts = {0};
    fstat(file, &facts);
    report->lost_privileges |= (facts.st_mode & S_ISUID && facts.st_uid != geteuid()) ||
                               (facts.st_mode & S_ISGID && facts.st_gid != getegid()) ||
                               (geteuid() && fgetxattr(file, "security.capability", NULL, 0) > 0);
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    bool checks_own_stacks = false;
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : "";
        if (same_text(name, ".comment") && elf_rawdata(section, NULL))
            note_compilers(elf_rawdata(section, NULL), report);
        for (size_t i = 0; i < RUNTIMES && name; i++)
            if (same_text(name, runtimes[i].elf_section)) {
                report->self_checking_runtime = &runtimes[i];
                checks_own_stacks = true;
            }
    }
    elf_end(elf);
    close(file);
    return checks_own_stacks;
}
