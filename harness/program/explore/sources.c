/* Makes sources of samples, and inputs of sources. */
#include "program/explore/sources.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CLASSES_PER_CONSTRUCT = 3 };

/* In a name such as `case.12`, the number tells files apart, and not formats. */
static const char *extension_of(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot && isalpha((unsigned char)dot[1]) ? dot : "";
}

struct source source_of(const struct oracle *oracle, struct sample *sample) {
    struct decoded decoded = decode_sample(sample->text);
    const char *encoding = decoded.encoding->name ? decoded.encoding->name : "";
    const char *extension = oracle->sees_file_names ? extension_of(sample->name) : "";
    uint64_t format = hash_with_bytes(0, encoding, strlen(encoding));
    return (struct source){.sample = sample,
                           .encoding = decoded.encoding,
                           .format = hash_with_bytes(format, extension, strlen(extension)),
                           .tokens = plain_tokens(decoded.text),
                           .is_binary = is_binary(decoded.text)};
}

struct source source_of_bytes(const struct source *source, size_t start, size_t end) {
    return (struct source){.sample = source->sample,
                           .encoding = source->encoding,
                           .format = hash_with(source->format, 0),
                           .tokens = tokens_of_bytes(source->tokens.text, start, end),
                           .is_binary = true};
}

static int by_length(const void *left, const void *right) {
    const struct source *a = left;
    const struct source *b = right;
    int order = count_order(a->tokens.text.length, b->tokens.text.length);
    if (order == 0 && a->sample != b->sample)
        order = a->sample < b->sample ? -1 : 1;
    return order;
}

struct sources accepted_sources(const struct oracle *oracle, struct samples samples) {
    struct sources sources = {0};
    for (size_t i = 0; i < samples.count; i++)
        if (samples.items[i].trial.ending == ACCEPTED)
            APPEND(sources, source_of(oracle, &samples.items[i]));
    if (sources.count > 0)
        qsort(sources.items, sources.count, sizeof *sources.items, by_length);
    return sources;
}

void sources_free(struct sources *sources) {
    for (size_t i = 0; i < sources->count; i++)
        free(sources->items[i].tokens.items);
    free(sources->items);
}

void cut_into_tokens(struct source *source, const struct lexicon *lexicon) {
    free(source->tokens.items);
    source->tokens = tokens_of(source->tokens.text, lexicon);
}

struct input input_from(const struct source *source, struct literal_nest nest) {
    return (struct input){encoded_shape(source->encoding, nest), source->sample};
}

bool accepts_changed(struct oracle *oracle, const struct source *source, struct literal_nest nest) {
    return accepts(oracle, input_from(source, nest), 1);
}

static void add_constructs_at(const struct source *source, size_t position, struct kinds *seen) {
    const struct tokens *tokens = &source->tokens;
    size_t bracket = tokens->items[position].parent;
    uint64_t kind = source->format;
    if (bracket != NOWHERE)
        kind = hash_with(kind, tokens->items[bracket].class);
    for (size_t i = position; i < position + CLASSES_PER_CONSTRUCT && i < tokens->count; i++)
        kind = hash_with(kind, tokens->items[i].class);
    kinds_add(seen, kind);

    struct bytes text = text_of_token(tokens, position);
    uint64_t place = hash_with(source->format, tokens->items[position].class);
    for (size_t i = 0; i < text.length; i++)
        if (!is_word_byte(text.data[i]))
            kinds_add(seen, hash_with(place, (unsigned char)text.data[i]));
}

/* The longest come first, since they make the most of the others needless. */
void mark_samples_that_add_constructs(struct sources sources) {
    struct kinds seen = {0};
    for (size_t left = sources.count; left > 0; left--) {
        const struct source *source = &sources.items[left - 1];
        size_t seen_before = seen.used_slots;
        kinds_add(&seen, source->sample->trial.peak);
        for (size_t position = 0; position < source->tokens.count; position++)
            add_constructs_at(source, position, &seen);
        source->sample->adds_construct = seen.used_slots > seen_before;
    }
    kinds_free(&seen);
}
