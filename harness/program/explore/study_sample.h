/* Learns a sample's keywords, and shrinks it to its distinct constructs. */
#ifndef RECBENCH_SAMPLE_H
#define RECBENCH_SAMPLE_H

#include "program/explore/oracle.h"
#include "program/explore/tokens.h"

/* The program must accept the text. The caller frees `items`. */
struct tokens study_sample(struct oracle *oracle, struct bytes text);

/* A shape that is this text for any n. */
static inline struct shape shape_of_text(struct bytes text) {
    return (struct shape){.parts[MIDDLE] = text};
}

#endif
