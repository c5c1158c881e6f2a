/* Runs each sample as it is, and sorts out those that the search for shapes can use. */
#ifndef RECBENCH_PROGRAM_EXPLORE_USABLE_SAMPLES_H
#define RECBENCH_PROGRAM_EXPLORE_USABLE_SAMPLES_H

#include "program/explore/exploration_result.h"
#include "program/explore/program_oracle.h"

/* The samples that the program accepts or overflows on. */
struct usable_samples {
    struct samples samples;
    struct record *overflows; /* parallel to the samples, and set only for those that overflow */
    struct records faults;    /* of the samples that crash the program in some other way */
    size_t highest_peak;      /* of those that it accepts */
};

/* Counts the other samples in one note. The caller frees the result with usable_samples_free. */
struct usable_samples try_samples(struct program_oracle *oracle, struct samples given);
void usable_samples_free(struct usable_samples *usable);

/* A sample that crashes or overflows must show in the results. This adds its record to the result's
 * crashes, unless a shape that is already listed there stands for it. */
void report_crashes(const struct usable_samples *usable, struct exploration *result);

#endif
