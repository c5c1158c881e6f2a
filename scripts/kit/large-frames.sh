#!/bin/sh
# Usage: large-frames.sh FOLDER 'STRATEGY...' SHARED-OBJECT...
# Prints the strategies that may have a frame of a page or more, going by what -fstack-usage wrote
# beside each object. Under -flto it writes nothing, so any of them may.

has_large_frame() {
    [ ! -e "${1%.o}.su" ] ||
        awk -F '\t' '$2 >= 4096 || $3 == "dynamic" { found = 1 } END { exit !found }' "${1%.o}.su"
}

folder=$1 strategies=$2 all=false
shift 2
for object; do
    if has_large_frame "$object"; then all=true; fi
done
for strategy in $strategies; do
    if $all || has_large_frame "$folder/$strategy.o"; then echo "$strategy"; fi
done
