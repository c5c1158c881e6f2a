#include "benchmark/worker/entries.h"

#include "results/spec_fields.h"
#include "results/vocabulary.h"

#include <string.h>

/* The ends of the section that IMPL_ENTRY fills. */
extern const struct impl_entry *first_entry[] __asm__("__start_impl_entries") __attribute__((weak));
extern const struct impl_entry *past_entries[] __asm__("__stop_impl_entries") __attribute__((weak));

const struct function_spec *entries_function(void) {
    for (const struct impl_entry **entry = first_entry; entry < past_entries; entry++)
        if ((*entry)->spec)
            return (*entry)->spec;
    return NULL;
}

const struct implementation *entries_strategy(const char *name, bool traced) {
    for (const struct impl_entry **entry = first_entry; entry < past_entries; entry++)
        if ((*entry)->traced == traced && strcmp((*entry)->strategy, name) == 0)
            return (*entry)->implementation;
    return NULL;
}

static void put_text(FILE *stream, const char *key, const char *text) {
    if (text)
        fprintf(stream, "%s%c%s%c", key, '\0', text, '\0');
}

static void put_count(FILE *stream, const char *key, unsigned long count) {
    fprintf(stream, "%s%c%lu%c", key, '\0', count, '\0');
}

static void describe_function(FILE *stream, const struct function_spec *spec) {
#define PUT_TEXT put_text
#define PUT_COUNT put_count
#define PUT_FLAG put_count
#define PUT_FIELD(type, name) PUT_##type(stream, #name, spec->name);
    SPEC_FIELDS(PUT_FIELD)

    put_count(stream, "has_reference", spec->reference != NULL);
    put_count(stream, "has_result_bits", spec->result_bits != NULL);
    for (size_t i = 0; i < MAX_SIZES; i++)
        put_count(stream, "size", spec->sizes[i]);
}

static void describe_strategy(FILE *stream, const char *name, const struct implementation *item) {
    static const enum declared_growth claims[] = {
        [STACK_CONSTANT] = DECLARED_CONSTANT,
        [STACK_CONSTANT_IF_OPTIMISED] = DECLARED_CONSTANT_IF_OPTIMISED,
        [STACK_LOGARITHMIC] = DECLARED_LOGARITHMIC,
        [STACK_LINEAR] = DECLARED_LINEAR,
        [STACK_UP_TO_LIBRARY] = DECLARED_UP_TO_LIBRARY,
    };
    put_count(stream, "has_run", item->run != NULL);
    put_count(stream, "has_call_trace", entries_strategy(name, true) != NULL);
    put_text(stream, "summary", item->summary);
    put_text(stream, "algorithm", item->algorithm);
    put_count(stream, "declared_growth",
              item->stack <= STACK_UP_TO_LIBRARY ? claims[item->stack] : DECLARED_NOTHING);
    put_count(stream, "exponential", item->exponential);
    put_text(stream, "try_instead", item->try_instead);
    put_text(stream, "same_frames_as", item->same_frames_as);
    put_count(stream, "range", item->range);
    put_text(stream, "unavailable", item->unavailable);
    put_count(stream, "order", item->order);
}

void entries_describe(FILE *stream) {
    for (const struct impl_entry **next = first_entry; next < past_entries; next++) {
        const struct impl_entry *entry = *next;
        if (entry->spec) {
            put_text(stream, "function", entry->function);
            describe_function(stream, entry->spec);
        } else if (!entry->traced) {
            put_text(stream, "strategy", entry->strategy);
            describe_strategy(stream, entry->strategy, entry->implementation);
        }
    }
}
