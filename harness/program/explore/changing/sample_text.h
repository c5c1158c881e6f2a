/* Finds lines in the text of a sample, and describes what surrounds a word. Positions are offsets
 * in bytes, and a range includes `start` but not `end`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_SAMPLE_TEXT_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_SAMPLE_TEXT_H

#include "base/bytes.h"

#include <stdbool.h>
#include <stdint.h>

struct range {
    size_t start, end;
};

struct line {
    size_t start;
    size_t content; /* past its indentation; equal to `end` if the line is blank */
    size_t end;     /* at its newline, or at the end of the text */
};

/* The line that has this position. At or past the end of the text, the line is blank. */
struct line line_at(struct bytes text, size_t position);

/* The first line after this one that is not blank. At the end of the text, the result is blank. */
struct line next_line(struct bytes text, struct line line);

static inline bool is_blank(struct line line) {
    return line.content == line.end;
}

static inline size_t indentation_of(struct line line) {
    return line.content - line.start;
}

/* Returns the end of the last line of the block that a line heads. The block takes in the lines
 * that follow while they are indented more. */
size_t end_of_block(struct bytes text, struct line head);

/* Whether the text has bytes that no text format would have. */
bool has_control_bytes(struct bytes text);

bool is_letter(char byte);
bool is_one_of(char byte, const char *set);

/* Every letter and digit has the class 'a'. Any other byte is its own class. */
char class_of_byte(char byte);

struct words {
    struct bytes text; /* borrowed */
    struct range *items;
    size_t count;
};

/* Returns every run of letters and digits. The caller frees `items`. */
struct words words_of(struct bytes text);

struct number {
    struct range range;
    unsigned long value; /* LARGEST_N stands for any larger one too */
};

/* Returns the first run of digits in the range. If there is none, the value is NONE. */
struct number next_number(struct bytes text, struct range within);

uint64_t hash_of_range(struct bytes text, struct range range);

/* A hash of the classes of the nearest bytes on each side of a word, apart from spaces. In
 * `a = ${b}` and `b = 1`, the first words have one setting, and the first `b` has another. */
uint64_t setting_of(struct bytes text, struct range word);

/* The last run of letters before a position on its line. It is empty if none is near. */
struct range word_before(struct bytes text, size_t position);

#endif
