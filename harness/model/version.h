#ifndef RECBENCH_VERSION_H
#define RECBENCH_VERSION_H

#define RECBENCH_VERSION "0.3.0-dev"

#endif
