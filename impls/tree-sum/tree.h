/* The input of every strategy. An empty tree is NULL. */
#ifndef TREE_SUM_TREE_H
#define TREE_SUM_TREE_H

struct node {
    unsigned long key;
    struct node *left, *right;
};

#endif
