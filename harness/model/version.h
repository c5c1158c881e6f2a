#ifndef RECBENCH_VERSION_H
#define RECBENCH_VERSION_H

#define RECBENCH_VERSION "0.2.0-dev"

#endif
