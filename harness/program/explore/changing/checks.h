/* The cheap checks that several kinds of shape share. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_CHECKS_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_CHECKS_H

#include "program/explore/changing/shape_kind.h"

/* An input of this many levels is quick even for a program whose time is quadratic. It is deep
 * enough to show most recursions, and to pass Python's default limit of 1,000 calls. */
enum { MODEST_N = 1200 };

/* Each of these makes one run. */
bool is_valid_draft(struct oracle *oracle, const struct draft *draft);
struct trial measure_draft(struct oracle *oracle, const struct draft *draft, unsigned long n);
bool accepts_variant(struct oracle *oracle, const struct draft *draft, unsigned long n);

/* Whether a run overflowed, or took at least `least_bytes` more than the draft's known peak. */
bool shows_growth(const struct draft *draft, const struct trial *trial, size_t least_bytes);

/* The check for a draft whose input is long at DEEP_N. A valid one is promising if a run at
 * MODEST_N shows growth or a limit, or if the program rejects its variant. The variant must be an
 * input that is broken only for a program that follows the construct. */
enum draft_outcome check_before_long_input(struct oracle *oracle, struct draft *draft);

#endif
