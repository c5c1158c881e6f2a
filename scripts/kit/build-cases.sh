#!/bin/sh
# Usage: build-cases.sh IMPLS CASES 'BUILD...' ['FUNCTION...']
# Compiles the functions in the folder IMPLS, or just the ones named, into workers in the folder
# CASES. IMPLS is an absolute path, and nothing is written there.
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
export IMPLS_PATH="$1"
cases=$2 builds=$3 wanted=${4:-}

stop() {
    echo "$1" >&2
    exit 2
}

mkdir -p "$cases"
cd "$cases"
# One build at a time in a folder. The others wait.
exec 9<.
flock 9
[ "$(readlink IMPLS)" = "$IMPLS_PATH" ] || ln -sfn "$IMPLS_PATH" IMPLS
[ "$(readlink kit)" = "$kit" ] || ln -sfn "$kit" kit

cd IMPLS
functions=
for spec in */spec.c */spec.cc */spec.cpp; do
    [ ! -e "$spec" ] || functions="$functions ${spec%/*}"
done
# Every spec and strategy must have a plain name, and must lie in a folder that has a spec.
grep -ls '^[[:space:]]*\(IMPLEMENTATION\|FUNCTION\)\>' -- */*.c */*.cc */*.cpp | while IFS= read -r file; do
    case $file in
    *[!A-Za-z0-9_./-]* | -*) stop "$file: name functions and strategies with letters, digits, - and _" ;;
    esac
    case "$functions " in
    *" ${file%/*} "*) ;;
    *) stop "${file%/*}/ has strategies but no spec.c" ;;
    esac
done
[ -n "$functions" ] || stop "$IMPLS_PATH has no FUNCTION/spec.c: see docs/own-strategies.md"
cd "$OLDPWD"

# A make that runs this script shares its own jobs.
case " ${MAKEFLAGS:-}" in *" -j"*) jobs= ;; *) jobs=-j$(nproc) ;; esac
# 9<&- keeps the lock from a compiler's server, which could outlive the build.
kit/changed-inputs.sh "${MAKE:-make}" ${jobs:+"$jobs"} --no-print-directory -f kit/each-build.mk \
    BUILDS="$builds" FUNCTIONS="${wanted:-$functions}" 9<&-
printf '%s\n' "$builds" >@builds
printf '%s\n' "$functions" >@functions
