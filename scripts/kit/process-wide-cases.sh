#!/bin/sh
# Usage: process-wide-cases.sh CASE...
# Prints, on one line, the cases that have thread-local data or constructors. Both act on the whole
# process, and so on any other case in the same worker.
set -eu

# For each file, size prints "FILE  :" and then a line for each of its sections.
size -A "$@" | awk '
    /:$/ { file = $1 }
    /^\.(tdata|tbss|init_array|ctors)/ { printf "%s ", file }'
