/* Searches the entries that the linker gathered, and describes them for the catalogue. */
#include "benchmark/worker/entries.h"

#include "benchmark/job.h"
#include "results/spec_fields.h"
#include "results/vocabulary.h"

#include <string.h>

/* IMPL_ENTRY puts a pointer to each entry in the section impl_entries, and the linker defines these
 * symbols at the section's two ends. They are weak, so that a worker with no entry still links. */
extern const struct impl_entry *entries[] __asm__("__start_impl_entries") __attribute__((weak));
extern const struct impl_entry *entries_end[] __asm__("__stop_impl_entries") __attribute__((weak));

static size_t entry_count(void) {
    return (size_t)(entries_end - entries);
}

const struct function_spec *entries_function(void) {
    for (size_t i = 0; i < entry_count(); i++)
        if (entries[i]->spec)
            return entries[i]->spec;
    return NULL;
}

const struct implementation *entries_strategy(const char *name, bool traced) {
    for (size_t i = 0; i < entry_count(); i++)
        if (entries[i]->traced == traced && strcmp(entries[i]->strategy, name) == 0)
            return entries[i]->implementation;
    return NULL;
}

static void put_text(FILE *stream, const char *key, const char *text) {
    if (text)
        fprintf(stream, "%s%c%s%c", key, '\0', text, '\0');
}

static void put_count(FILE *stream, const char *key, unsigned long count) {
    fprintf(stream, "%s%c%lu%c", key, '\0', count, '\0');
}

static void put_flag(FILE *stream, const char *key, bool flag) {
    put_count(stream, key, flag ? 1 : 0);
}

/* A ROW for the tables of fields. It prints one member of `*declared` to `stream`. */
#define PUT_FIELD(type, name) PUT_##type(stream, #name, declared->name);
#define PUT_TEXT put_text
#define PUT_COUNT put_count
#define PUT_FLAG put_flag

static void describe_function(FILE *stream, const char *name,
                              const struct function_spec *declared) {
    put_text(stream, "function", name);
    SPEC_FIELDS(PUT_FIELD)
    put_flag(stream, "has_reference", declared->reference != NULL);
    put_flag(stream, "has_result_bits", declared->result_bits != NULL);
    for (size_t i = 0; i < MAX_SIZES; i++)
        put_count(stream, "size", declared->sizes[i]);
}

/* impl.h and the results each have their own enum, so that neither needs the other's header. */
static enum declared_growth growth_declared_by(enum stack_claim claim) {
    switch (claim) {
    case STACK_CONSTANT:
        return DECLARED_CONSTANT;
    case STACK_CONSTANT_IF_OPTIMISED:
        return DECLARED_CONSTANT_IF_OPTIMISED;
    case STACK_LOGARITHMIC:
        return DECLARED_LOGARITHMIC;
    case STACK_LINEAR:
        return DECLARED_LINEAR;
    case STACK_UP_TO_LIBRARY:
        return DECLARED_UP_TO_LIBRARY;
    default:
        return DECLARED_NOTHING;
    }
}

static void describe_strategy(FILE *stream, const char *name,
                              const struct implementation *declared) {
    put_text(stream, "strategy", name);
    STRATEGY_FIELDS(PUT_FIELD)
    put_count(stream, "declared_growth", growth_declared_by(declared->stack));
    put_flag(stream, "has_run", declared->run != NULL);
    put_flag(stream, "has_call_trace", entries_strategy(name, TRACED) != NULL);
}

void entries_describe(FILE *stream) {
    for (size_t i = 0; i < entry_count(); i++) {
        const struct impl_entry *entry = entries[i];
        if (entry->spec)
            describe_function(stream, entry->function, entry->spec);
        else if (!entry->traced)
            describe_strategy(stream, entry->strategy, entry->implementation);
    }
}
