/* --save: an input that overflows a program, and the command that shows it. */
#ifndef RECBENCH_SAVED_INPUT_H
#define RECBENCH_SAVED_INPUT_H

#include "cli/options.h"
#include "measure/question.h"

/* Fails now if there is no input to save, or if the file exists or could not be written. */
void require_place_to_save(const struct options *options);

void show_saved_input(const struct options *options, struct saved_input saved, FILE *stream);

#endif
