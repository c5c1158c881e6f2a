/* `explore --save DIR`: writes an input for each shape that overflows. */
#ifndef RECBENCH_CLI_EXPLORE_INPUTS_H
#define RECBENCH_CLI_EXPLORE_INPUTS_H

#include "program/explore/exploration.h"

/* Creates the folder, and fails if no input could be written there. */
void require_place_for_inputs(const char *folder);

/* Writes the inputs to new files, and prints the commands that show their overflows. */
void save_overflowing_inputs(const char *folder, const struct exploration *result, FILE *stream);

#endif
