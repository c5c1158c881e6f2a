/* Removes a file, or a folder with all that it holds, in whatever state a program has left it. The
 * tree may be of any depth, and its folders may have lost their permissions. */
#ifndef RECBENCH_BASE_REMOVE_TREE_H
#define RECBENCH_BASE_REMOVE_TREE_H

#include <stdbool.h>

/* `parent` is the descriptor of the folder that holds `name`, or AT_FDCWD. Links are removed and
 * never followed, and a file system that is mounted in the tree is left alone. Returns whether the
 * name is gone. */
bool remove_tree(int parent, const char *name);

#endif
