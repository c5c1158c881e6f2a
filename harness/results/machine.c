/* Finds out which CPU, kernel and libraries the measurements run on. */
#include "results/machine.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/version.h"

#include <dlfcn.h>
#include <gmp.h>
#include <gnu/libc-version.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

/* harness/build.mk defines these: recbench's Git revision, and the compiler and flags that built
 * it. */
extern const char built_revision[], built_with[];

/* Returns the value of the first line of /proc/cpuinfo that has this key, or NULL. */
static const char *cpu_fact(const char *key) {
    FILE *stream = fopen("/proc/cpuinfo", "re");
    if (!stream)
        return NULL;
    const char *fact = NULL;
    char line[512], value[256];
    while (!fact && fgets(line, sizeof line, stream)) {
        bool has_key = strncmp(line, key, strlen(key)) == 0;
        if (has_key && sscanf(line + strlen(key), " : %255[^\n]", value) == 1)
            fact = permanent_text("%s", value);
    }
    fclose(stream);
    return fact;
}

/* Arm's kernel gives no name, only the numbers of the maker and of the design. */
static const char *cpu_name(void) {
    const char *name = cpu_fact("model name");
    if (name)
        return name;
    const char *maker = cpu_fact("CPU implementer");
    const char *part = cpu_fact("CPU part");
    if (!maker || !part)
        return "unknown";
    return permanent_text("aarch64 implementer %s, part %s", maker, part);
}

/* Virtual machines give one name to several generations of a CPU, whose times differ by as much as
 * a factor of two. The family and the model tell them apart. */
static const char *cpu_description(void) {
    const char *family = cpu_fact("cpu family");
    const char *model = cpu_fact("model");
    if (!family || !model)
        return cpu_name();
    return permanent_text("%s (family %s, model %s)", cpu_name(), family, model);
}

/* Distributions patch and rebuild a library under one version number, which changes the sizes of
 * its frames. So a library is identified by a hash of its file. Returns the hash of the library
 * that defines this symbol, or 0 if that file cannot be read. */
static uint32_t library_hash(const char *symbol) {
    /* RTLD_NEXT skips this executable, which may hold a stub of the same name. */
    Dl_info library;
    if (!dladdr(dlsym(RTLD_NEXT, symbol), &library))
        return 0;
    FILE *stream = fopen(library.dli_fname, "re");
    if (!stream)
        return 0;
    uint32_t hash = 0;
    int byte = getc_unlocked(stream);
    while (byte != EOF) {
        hash = library_hash_with(hash, (unsigned char)byte);
        byte = getc_unlocked(stream);
    }
    fclose(stream);
    return hash;
}

/* A "fat" GMP picks its routines by CPU, and cannot be told not to. On another CPU it is in effect
 * another library, so the CPU is part of its identity. */
static const char *gmp_identity(void) {
    const char *identity = permanent_text("GMP %s (%08x)", gmp_version, library_hash("__gmpz_add"));
    bool is_fat = dlsym(RTLD_DEFAULT, "__gmpn_cpuvec") != NULL;
    if (is_fat)
        return permanent_text("%s, with routines for %s", identity, cpu_name());
    return identity;
}

void machine_describe_toolchain(struct context *context) {
    struct utsname system;
    uname(&system);
    context->recbench = RECBENCH_VERSION;
    context->architecture = permanent_text("%s", system.machine);
    context->libc =
        permanent_text("glibc %s (%08x)", gnu_get_libc_version(), library_hash("__libc_malloc"));
    context->gmp = gmp_identity();
    context->harness_compiler = built_with;
}

static const char *current_date(void) {
    time_t now = time(NULL);
    char date[32];
    strftime(date, sizeof date, "%FT%TZ", gmtime(&now));
    return permanent_text("%s", date);
}

static void machine_describe_host(struct context *context) {
    struct utsname system;
    uname(&system);
    context->date = current_date();
    context->revision = *built_revision ? built_revision : NULL;
    context->cpu = cpu_description();
    context->kernel = permanent_text("%s %s", system.sysname, system.release);
}

struct context describe_machine(struct limits limits, enum context_detail detail) {
    struct context context = {.stack_limit_bytes = limits.stack_bytes,
                              .memory_limit_bytes = limits.memory_bytes,
                              .migrated_from = NONE,
                              .explored = NOT_EXPLORED,
                              .deterministic = detail == CONTEXT_TOOLCHAIN};
    machine_describe_toolchain(&context);
    if (detail >= CONTEXT_MACHINE)
        machine_describe_host(&context);
    return context;
}
