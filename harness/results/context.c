#include "results/context.h"

#include "base/manifest.h"
#include "base/text.h"
#include "results/record.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

static struct text cpu_model(void) {
    struct text model = text_of("unknown");
    FILE *stream = fopen("/proc/cpuinfo", "r");
    char line[512];
    while (stream && fgets(line, sizeof line, stream))
        if (sscanf(line, "model name : %200[^\n]", model.chars) == 1)
            break;
    if (stream)
        fclose(stream);
    return model;
}

static uint32_t hashed(uint32_t hash, uintptr_t value) {
    return (hash ^ (uint32_t)value) * 16777619;
}

/* Distributions patch and rebuild a library under one version number, and its frames move. So it
 * is known by a hash of the file that holds this symbol. */
static uint32_t library_hash(const char *symbol) {
    Dl_info library;
    uint32_t hash = 0;
    FILE *stream =
        dladdr(dlsym(RTLD_NEXT, symbol), &library) ? fopen(library.dli_fname, "r") : NULL;
    for (int byte; stream && (byte = getc_unlocked(stream)) != EOF;)
        hash = hashed(hash, (uintptr_t)byte);
    if (stream)
        fclose(stream);
    return hash;
}

/* A "fat" GMP picks its routines by CPU, and cannot be told not to: on another CPU it is, in
 * effect, another library. */
static struct text gmp_identity(void) {
    struct text identity = text_of("GMP %s (%08x)", gmp_version, library_hash("__gmpz_add"));
    if (!dlsym(RTLD_DEFAULT, "__gmpn_cpuvec"))
        return identity;
    return text_of("%s, with routines for %s", identity.chars, cpu_model().chars);
}

static void add_builds(json_t *context, struct names chosen) {
    json_t *builds = json_array(), *absent = json_array();
    for (const struct build *build = manifest_builds; build->name; build++)
        if (!build->compiler)
            json_array_append_new(absent, json_string(build->name));
        else if (names_contain(chosen, build->name))
            json_array_append_new(builds, json_pack("{ss ss ss}", "name", build->name, "compiler",
                                                    build->compiler, "flags", build->flags));
    json_object_set_new(context, "builds", builds);
    json_object_set_new(context, "absent_builds", absent);
    record_set_text(context, "main_build", default_build(chosen));
}

/* `cases` are that strategy's builds. */
static json_t *describe_strategy(struct cases cases, enum context_detail detail) {
    static const char *const claims[] = {
        [STACK_CONSTANT] = "constant",
        [STACK_CONSTANT_IF_OPTIMISED] = "constant-if-optimised",
        [STACK_LOGARITHMIC] = "logarithmic",
        [STACK_LINEAR] = "linear",
        [STACK_UP_TO_LIBRARY] = "up-to-library",
    };
    const struct implementation *item = cases.items[0];
    json_t *unavailable = json_object();
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i]->unavailable)
            record_set_text(unavailable, cases.items[i]->build, cases.items[i]->unavailable);
        else
            item = cases.items[i];
    json_t *strategy =
        json_pack("{ss si}", "name", item->strategy, "rank", impl_reading_rank(item->strategy));
    record_set_text(strategy, "summary", item->summary);
    record_set_text(strategy, "algorithm", item->algorithm);
    record_set_text(strategy, "declared_growth", claims[item->stack]);
    record_set_text(strategy, "same_frames_as", item->same_frames_as);
    if (json_object_size(unavailable))
        json_object_set(strategy, "unavailable", unavailable);
    json_decref(unavailable);
    if (detail >= CONTEXT_SOURCES)
        record_set_text(strategy, "source", catalog_source(item));
    return strategy;
}

/* `cases` are that function's. */
static json_t *describe_function(struct cases cases, enum context_detail detail) {
    const struct function_spec *spec = catalog_function(cases.items[0]->function);
    json_t *function = json_pack("{ss ss ss}", "name", spec->name, "baseline", spec->baseline,
                                 "checked_by", spec->reference ? "reference" : "agreement");
    record_set_text(function, "summary", spec->summary);
    record_set_count(function, "typical_n", spec->typical_n);
    if (spec->gallery)
        json_object_set_new(function, "gallery", json_true());
    if (spec->contrast && spec->contrast_n) {
        record_set_text(function, "contrast", spec->contrast);
        record_set_count(function, "contrast_n", spec->contrast_n);
    }
    json_t *strategies = json_array();
    struct names names = cases_strategies(cases);
    for (size_t i = 0; i < names.count; i++) {
        struct cases builds = cases_where(cases, NULL, names.items[i], NULL);
        json_array_append_new(strategies, describe_strategy(builds, detail));
        cases_free(&builds);
    }
    names_free(&names);
    json_object_set_new(function, "strategies", strategies);
    return function;
}

static void add_machine(json_t *context, const struct utsname *system) {
    char date[32];
    strftime(date, sizeof date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    record_set_text(context, "date", date);
    record_set_text(context, "revision", manifest_revision[0] ? manifest_revision : NULL);
    record_set_text(context, "cpu", cpu_model().chars);
    record_set_text(context, "kernel", text_of("%s %s", system->sysname, system->release).chars);
}

/* Which of -f, -s and -b left something out, so that `compare` does not take it for vanished. */
static json_t *describe_narrowing(struct cases cases, struct names functions, struct names builds) {
    struct cases all = catalog_cases();
    struct names strategies = cases_strategies(cases);
    json_t *narrowed = json_object();
    for (size_t i = 0; i < all.count; i++) {
        const struct implementation *item = all.items[i];
        if (!names_contain(functions, item->function))
            json_object_set_new(narrowed, "function", json_true());
        else if (!names_contain(strategies, item->strategy))
            json_object_set_new(narrowed, "strategy", json_true());
        if (!names_contain(builds, item->build))
            json_object_set_new(narrowed, "build", json_true());
    }
    names_free(&strategies);
    return narrowed;
}

json_t *context_describe(struct cases cases, struct limits limits, enum context_detail detail) {
    struct utsname system;
    uname(&system);
    json_t *context = json_pack("{ss}", "recbench", RECBENCH_VERSION);
    if (detail >= CONTEXT_MACHINE)
        add_machine(context, &system);
    record_set_text(context, "architecture", system.machine);
    record_set_text(
        context, "libc",
        text_of("glibc %s (%08x)", gnu_get_libc_version(), library_hash("__libc_malloc")).chars);
    record_set_text(context, "gmp", gmp_identity().chars);
    record_set_text(context, "harness_compiler", manifest_harness_compiler);
    record_set_count(context, "stack_limit_bytes", limits.stack_bytes);
    record_set_count(context, "memory_limit_bytes", limits.memory_bytes);

    struct names builds = cases_builds(cases), names = cases_functions(cases);
    add_builds(context, builds);
    json_object_set_new(context, "deterministic", json_boolean(detail == CONTEXT_TOOLCHAIN));
    json_object_set_new(context, "narrowed", describe_narrowing(cases, names, builds));
    json_t *functions = json_array();
    for (size_t i = 0; i < names.count; i++) {
        struct cases own = cases_where(cases, names.items[i], NULL, NULL);
        json_array_append_new(functions, describe_function(own, detail));
        cases_free(&own);
    }
    json_object_set_new(context, "functions", functions);
    names_free(&builds);
    names_free(&names);
    return context;
}
