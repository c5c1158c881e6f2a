/* The hashes from which kinds are made. Each describes a token, an element or a place in a source,
 * and leaves out what seldom matters to a parser. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SURROUNDINGS_H
#define RECBENCH_PROGRAM_EXPLORE_SURROUNDINGS_H

#include "program/explore/sources.h"

/* Says whether a hash tells a name from a number or a string. */
enum detail { BY_FAMILY, BY_CLASS };

/* What a source's kinds use where either would do. That is BY_FAMILY, unless it tells names apart.
 */
enum detail usual_detail(const struct source *source);

/* The token's family or class. For NOWHERE and for the end of the text it is 0. */
uint32_t token_kind(const struct tokens *tokens, size_t position, enum detail detail);

/* Of a pair of brackets, this covers the opening one and the keywords and signs that follow it. So
 * `(1 + 2)` and `(x)` are alike, and `(int)` and `{% if x %}` are each something else. */
uint64_t element_kind(const struct tokens *tokens, size_t position, enum detail detail);

/* These skip newlines and comments, and return NOWHERE at either end of the text. */
size_t token_before(const struct tokens *tokens, size_t position);
size_t token_from(const struct tokens *tokens, size_t position);

/* The scope of a token covers the source's format, the bracket that encloses the token, and any
 * word just before that bracket. A comma in `max(1, 2)` need not do what one in `[1, 2]` does. */
uint64_t scope_of(const struct source *source, size_t position);

/* The punctuation and keywords in a range, as a set with one hashed bit for each class. */
uint64_t syntax_bit_of(uint32_t class);
uint64_t syntax_bits_of(const struct tokens *tokens, size_t first, size_t end);

#endif
