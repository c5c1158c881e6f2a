/* `bench`: every measure of many cases, within a budget. Progress goes to stderr. */
#ifndef RECBENCH_SWEEP_H
#define RECBENCH_SWEEP_H

#include "measure/measures.h"

enum sweep_kind {
    SWEEP_FULL,
    SWEEP_QUICK,         /* smaller sizes, shorter times, no instruction counts */
    SWEEP_DETERMINISTIC, /* only what no clock affects: a baseline */
};

/* The array of records. */
json_t *sweep(struct cases cases, enum sweep_kind kind, struct limits limits);

#endif
