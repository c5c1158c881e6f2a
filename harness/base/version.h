/* The number of this release. The Makefile reads it from here. */
#ifndef RECBENCH_BASE_VERSION_H
#define RECBENCH_BASE_VERSION_H

#define RECBENCH_VERSION "0.4.0"

#endif
