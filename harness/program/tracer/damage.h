/* Damages an input at its deepest point, to test whether a program really reads that far.
 *
 * Some programs stop at a depth limit in silence, and still exit as if they had succeeded. Such a
 * program behaves the same whatever lies past its limit. One that reads the whole input behaves
 * differently when the deepest point is damaged. */
#ifndef RECBENCH_PROGRAM_TRACER_DAMAGE_H
#define RECBENCH_PROGRAM_TRACER_DAMAGE_H

#include "base/shape.h"
#include "depth/observation.h"
#include "program/tracer/launch.h"

enum damage {
    DAMAGE_NONE,
    DAMAGE_JUNK,   /* a few bytes of punctuation replace those at the deepest point */
    DAMAGE_BLANKS, /* spaces replace everything from the deepest point on */
};

/* Damages the input that the file holds for the request's n, and keeps its length.
 *
 * Whatever the damage, this fills in `ignored_bytes`, which has an entry for each value of a byte.
 * It marks the bytes in which two outputs may differ although the program noticed nothing.
 *
 * Returns false if it fails. The report then has the `problem`, unless the run was cancelled. */
bool input_damage(const struct shape *input, const struct run_request *request, enum damage damage,
                  int file, bool *ignored_bytes, struct tracer_report *report);

#endif
