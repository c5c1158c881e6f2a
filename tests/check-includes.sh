#!/bin/sh
# Usage: check-includes.sh HARNESS
# Fails if a file includes what its folder may not use, or if modules include each other in a cycle.
# docs/architecture.md draws the rules.
set -eu
cd "$1"

may_use() {
    case $1 in
    model | analysis | gate | format) echo "model" ;;
    platform/worker | platform/tracer) echo "model platform" ;;
    platform) echo "model" ;;
    worker) echo "model platform platform/worker impl" ;;
    subject) echo "model platform platform/tracer" ;;
    measure) echo "model platform subject analysis" ;;
    explore) echo "model subject analysis measure" ;;
    cli) echo "model platform subject analysis measure explore gate format" ;;
    esac
}

# Lines of "INCLUDER INCLUDED", without endings: a .c and its .h are one module.
edges=$(grep -rE '^#include ("|<jansson)' . |
    sed -E 's,^\./(.*)\.[ch]:#include .(.*)\.h.$,\1 \2,' | sort -u)

echo "$edges" | {
    status=0
    while read -r module used; do
        folder=${module%/*}
        allowed=" $folder $(may_use "$folder") "
        [ "$folder" != format ] || allowed="$allowed jansson "
        case $allowed in
        *" ${used%/*} "*) ;;
        *) echo "$module may not include $used.h" >&2 && status=1 ;;
        esac
    done
    exit $status
}
echo "$edges" | tsort >/dev/null
