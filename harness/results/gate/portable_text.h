/* Takes absolute paths out of the texts that a baseline file stores. They would differ from one
 * checkout to the next, and they often hold the name of a person.
 *
 * Both functions take the absolute path of the folder in which a program ran. A path inside that
 * folder becomes relative to it, and any other absolute path becomes its last name. The results are
 * permanent, and a text of NULL gives NULL. */
#ifndef RECBENCH_RESULTS_GATE_PORTABLE_TEXT_H
#define RECBENCH_RESULTS_GATE_PORTABLE_TEXT_H

/* For a text that is one path, such as the source file of a frame. */
const char *portable_path(const char *path, const char *folder);

/* For a message that may have paths among its words. "/tmp/my files/a.txt: too deep" becomes
 * "a.txt: too deep". */
const char *portable_message(const char *message, const char *folder);

#endif
