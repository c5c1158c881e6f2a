/* Turns positions in a sample into a split, and a split into a shape. */
#include "program/explore/splits.h"

#include "program/explore/join.h"
#include "program/explore/surroundings.h"

/* Returns a space if two copies of the text would merge into one word, and 0 if not. */
static char separator_for(const struct source *source, size_t start, size_t end) {
    /* Tokens that are single bytes are meant to merge, as the letters of a mangled name do. */
    if (start == end || source->is_binary)
        return 0;
    const char *text = source->tokens.text.data;
    return is_word_byte(text[start]) && is_word_byte(text[end - 1]) ? ' ' : 0;
}

/* The offset just past the token before this position, without the spaces that follow it. */
static size_t end_of_token_before(const struct tokens *tokens, size_t position) {
    return tokens->items[position - 1].start + tokens->items[position - 1].length;
}

/* An open takes the spaces after it, and a close takes those before it. The copies are then spaced
 * as the inside of the construct is: `{ a } + 1` gives `{ { a } }`, and `[a] + 1` gives `[[a]]`. */
struct split nest_at(const struct source *source, struct cuts positions) {
    const struct tokens *tokens = &source->tokens;
    struct cuts offsets = {.open = tokens->items[positions.open].start,
                           .open_end = tokens->items[positions.open_end].start,
                           .close = tokens->items[positions.close].start,
                           .close_end = tokens->items[positions.close_end].start};
    if (positions.close < positions.close_end) {
        offsets.close_end = end_of_token_before(tokens, positions.close_end);
        if (positions.open_end < positions.close)
            offsets.close = end_of_token_before(tokens, positions.close);
    }
    return (struct split){
        .source = source,
        .offsets = offsets,
        .after_open = separator_for(source, offsets.open, offsets.open_end),
        .after_close = separator_for(source, offsets.close, offsets.close_end),
        .syntax_bits = syntax_bits_of(tokens, positions.open, positions.open_end),
    };
}

struct split piece_at(const struct source *source, size_t first, size_t end) {
    return nest_at(source, (struct cuts){first, end, end, end});
}

size_t split_bytes_per_level(const struct split *split) {
    struct cuts offsets = split->offsets;
    return offsets.open_end - offsets.open + offsets.close_end - offsets.close;
}

static struct bytes slice(struct bytes text, size_t start, size_t end) {
    return (struct bytes){text.data + start, end - start};
}

static struct bytes with_byte_added(struct bytes text, char byte) {
    return byte != 0 ? permanent_joined(text, (struct bytes){&byte, 1}) : text;
}

struct literal_nest parts_of_split(const struct split *split) {
    struct bytes text = split->source->tokens.text;
    struct cuts at = split->offsets;
    return (struct literal_nest){
        .parts = {[PREFIX] = slice(text, 0, at.open),
                  [OPEN] = with_byte_added(slice(text, at.open, at.open_end), split->after_open),
                  [MIDDLE] = slice(text, at.open_end, at.close),
                  [CLOSE] =
                      with_byte_added(slice(text, at.close, at.close_end), split->after_close),
                  [SUFFIX] = slice(text, at.close_end, text.length)}};
}

struct candidate candidate_from(const struct source *source, struct literal_nest nest,
                                uint64_t syntax_bits) {
    return (struct candidate){.input = input_from(source, nest),
                              .n = DEEP_N,
                              .encoding = source->encoding,
                              .nest = nest,
                              .syntax_bits = syntax_bits};
}
