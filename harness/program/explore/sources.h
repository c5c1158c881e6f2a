/* A source is a sample in the form in which the search cuts it up: decoded, and in tokens. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SOURCES_H
#define RECBENCH_PROGRAM_EXPLORE_SOURCES_H

#include "program/explore/encoding.h"
#include "program/explore/oracle.h"
#include "program/explore/tokens.h"

/* A sample or a word of at most this length can afford to be split and paired at every byte. */
enum { SHORT_SAMPLE_BYTES = 48 };

struct source {
    struct sample *sample;
    const struct encoding *encoding;
    /* A hash of the encoding, and of the file's extension if the program sees that. Samples that
     * differ in it may go to different parsers, so nothing in one stands for anything in another.
     */
    uint64_t format;
    struct tokens tokens;   /* the source owns `items`; `text` is in the sample, or permanent */
    bool is_binary;         /* each of its tokens is one byte */
    bool tells_names_apart; /* tell_names_apart has been applied to the tokens */
};

struct sources {
    struct source *items;
    size_t count;
};

/* The source has plain tokens. The caller frees `tokens.items`. */
struct source source_of(const struct oracle *oracle, struct sample *sample);

/* Returns a source with the same text, whose tokens are the bytes from `start` to `end`. Its kinds
 * differ from all of the original's. The caller frees `tokens.items`. */
struct source source_of_bytes(const struct source *source, size_t start, size_t end);

/* Returns a source for each sample that the program accepts, with the shortest first. The caller
 * releases them with sources_free. */
struct sources accepted_sources(const struct oracle *oracle, struct samples samples);
void sources_free(struct sources *sources);

/* Replaces the source's tokens. */
void cut_into_tokens(struct source *source, const struct lexicon *lexicon);

/* The nest is in the source's decoded text, and the result is in the sample's encoding. */
struct input input_from(const struct source *source, struct literal_nest nest);

/* Makes one run, on a text that has been changed and repeats nothing. */
bool accepts_changed(struct oracle *oracle, const struct source *source, struct literal_nest nest);

/* Sets `adds_construct` in the samples. Between them, those that get it hold every run of three
 * classes of token, every sign in free text, and every peak of the stack that any sample has. */
void mark_samples_that_add_constructs(struct sources sources);

#endif
