/* What the search knows of a language's words and of its free text, which is its strings and its
 * comments. Free text is guessed from markers that many languages share, such as quotes and `#`.
 * learn_lexicon.h has the program confirm those guesses. Nothing here runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_LEXICON_H
#define RECBENCH_PROGRAM_EXPLORE_LEXICON_H

#include "base/bytes.h"
#include "program/explore/kinds.h"

/* What starts and ends one sort of free text. */
struct marker {
    const char *start;
    const char *end; /* empty for a comment that ends with its line */
    bool is_comment;
    bool is_for_one_line;
    bool is_unmistakable; /* it seldom means anything else */
};

/* A stretch of a sample that may be free text, with its markers. */
struct free_text {
    const struct marker *marker; /* NULL if there is no such stretch */
    struct bytes text;
    /* Stretches with one kind are assumed to be all free text, or none. */
    uint64_t kind;
};

/* Which guesses count as free text while the program has not judged them. A plain string always
 * does: that is one in double quotes, which holds no bracket, `$` or backquote. */
enum presumption { PRESUME_NOTHING, PRESUME_UNMISTAKABLE, PRESUME_ALL };

/* Start from {0}, which knows nothing, and release it with lexicon_free. */
struct lexicon {
    struct kinds keywords; /* words and plain strings, by word_hash */
    bool has_only_keywords;
    struct kinds confirmed, refuted; /* kinds of free text, and their markers by marker_kind */
    enum presumption presumption;
};

void lexicon_free(struct lexicon *lexicon);

bool is_word_byte(char byte);
uint64_t word_hash(struct bytes word);
uint64_t marker_kind(const struct marker *marker);
bool is_plain_string(struct free_text guess);

/* The text between the markers. */
struct bytes body_of(struct free_text guess);

/* Describes the stretch between two offsets, which must start and end with the marker. */
struct free_text free_text_between(struct bytes text, const struct marker *marker, size_t start,
                                   size_t end);

/* Returns the stretch that starts at this offset and may be free text. */
struct free_text guess_free_text(const struct lexicon *lexicon, struct bytes text, size_t offset);

/* Whether a guess counts as free text. */
bool is_free_text(const struct lexicon *lexicon, struct free_text guess);

#endif
