/* The search works on a sample's text as UTF-8, with no byte order mark. This module reads a sample
 * into that form, and writes shapes back in the sample's own encoding. It knows UTF-16 and UTF-32,
 * in both byte orders, with a mark or without. Any other sample is taken as it is. */
#ifndef RECBENCH_PROGRAM_EXPLORE_ENCODING_H
#define RECBENCH_PROGRAM_EXPLORE_ENCODING_H

#include "base/shape.h"

struct encoding {
    const char *name;  /* as iconv knows it, or NULL if the bytes are taken as they are */
    struct bytes mark; /* the byte order mark that the sample starts with, which may be empty */
};

struct decoded {
    const struct encoding *encoding; /* permanent */
    struct bytes text;               /* in the sample, or permanent */
};

struct decoded decode_sample(struct bytes sample);

/* Takes the sample byte by byte, whatever its encoding seems to be. */
struct decoded undecoded_sample(struct bytes sample);

/* Returns the shape whose parts are those of the nest, encoded. It may borrow their bytes. */
const struct shape *encoded_shape(const struct encoding *encoding, struct literal_nest nest);

#endif
