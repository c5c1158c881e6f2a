/* Learns a sample's keywords, and shrinks it to its distinct constructs. */
#ifndef RECBENCH_PROGRAM_EXPLORE_STUDY_SAMPLE_H
#define RECBENCH_PROGRAM_EXPLORE_STUDY_SAMPLE_H

#include "program/explore/oracle.h"
#include "program/explore/tokens.h"

/* The program must accept the text. The caller frees `items`. */
struct tokens study_sample(struct oracle *oracle, struct bytes text);

/* A shape that is this text for any n. */
static inline struct literal_nest nest_of_text(struct bytes text) {
    return (struct literal_nest){.parts[MIDDLE] = text};
}

#endif
