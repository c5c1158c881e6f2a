#!/bin/sh
# Usage: check-includes.sh HARNESS
# Fails if a file includes what its folder may not use, or if modules include each other in a cycle.
# docs/architecture.md explains the rules.
set -eu
cd "$1"

# may_include MODULE HEADER. Both are paths without their endings. The first rule that matches wins.
may_include() {
    case $1:$2 in
    results/json/*:jansson) true ;;
    *:jansson) false ;;

    # A worker is a program of its own. It shares only the messages that it trades with recbench.
    benchmark/worker/*:benchmark/worker/* | benchmark/worker/*:impl) true ;;
    benchmark/worker/*:benchmark/job) true ;;
    benchmark/worker/*:results/vocabulary | benchmark/worker/*:results/spec_fields) true ;;
    benchmark/worker/*:base/*) true ;;
    benchmark/worker/*:* | *:benchmark/worker/*) false ;;

    # The benchmark borrows from the program checker for --frames, ...
    benchmark/worker_backtrace:program/tracer/tracer) true ;;
    benchmark/worker_backtrace:program/demangle) true ;;
    # ... and for the table of languages.
    benchmark/languages:program/program | benchmark/languages:program/program_query) true ;;

    # A shape is opaque outside its own module.
    base/shape/*:base/shape/*) true ;;
    *:base/shape/*) false ;;

    # The count of recursion knows nothing of how shapes are found, and only `explore` uses it.
    program/count/*:program/explore/*) false ;;
    program/count/*:program/count/* | program/explore/*:program/count/*) true ;;
    *:program/count/*) false ;;

    *:base/*) true ;;
    base/*:*) false ;;
    *:results/*) true ;;
    results/*:*) false ;;
    *:depth/*) true ;;
    benchmark/*:benchmark/* | program/*:program/*) true ;;
    cli/*:benchmark/* | cli/*:program/* | cli/*:cli/*) true ;;
    *) false ;;
    esac
}

# Lines of "INCLUDER INCLUDED", without endings: a .c and its .h are one module.
edges=$(grep -rE '^#include ("|<jansson)' . |
    sed -E 's,^\./(.*)\.[ch]:#include .(.*)\.h.$,\1 \2,' | sort -u)

echo "$edges" | {
    status=0
    while read -r module header; do
        if ! may_include "$module" "$header"; then
            echo "$module may not include $header.h" >&2
            status=1
        fi
    done
    exit $status
}
echo "$edges" | tsort >/dev/null
