#!/bin/sh
# Usage: measure-revision.sh REVISION FILE
# Builds a git revision in a scratch folder and writes its baseline to FILE, for `make check BASE=`.
# With IMPLS_PATH set, it is a revision of that folder's repository, measured by this harness.
# The command line's BUILDS, FLAGS_ and OPTIONS reach the inner make, so the toolchain is the same.
set -eu
folder=${IMPLS_PATH:-.}

stop() {
    echo "BASE=$revision: $1" >&2
    exit 2
}

revision=$1
top=$(git -C "$folder" rev-parse --show-toplevel) || stop "$folder is not in a git repository"
prefix=$(git -C "$folder" rev-parse --show-prefix)
commit=$(git -C "$top" rev-parse --quiet --verify --end-of-options "$revision^{commit}") ||
    stop "there is no such revision in $top. Is the clone shallow?"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM
# The files are checked out through a separate index, so that the user's own stays as it is.
GIT_INDEX_FILE=$scratch/index git -C "$top" read-tree "$commit"
GIT_INDEX_FILE=$scratch/index git -C "$top" checkout-index --all --prefix="$scratch/tree/"
old=$scratch/tree/$prefix
[ -d "$old" ] || stop "$prefix does not exist in that revision"

# With -f, -s or -b, `make baseline` would merge into the revision's own baseline file, and would
# fail if another toolchain had made that file.
rm -f "$old/baseline.json" "$old/results/baseline.json"

echo "Measuring $revision" >&2
# A wrong value stops `baseline` after it has measured; the change that mends it must still pass.
if [ -n "${IMPLS_PATH:-}" ]; then
    "$MAKE" baseline BASE= IMPLS="$old" BUILD_DIR="$scratch/build" >/dev/null || true
else
    "$MAKE" -C "$old" baseline BASE= BUILD_DIR="$scratch/build" >/dev/null || true
fi
[ -e "$scratch/build/check/results.json" ] || stop "that revision could not be built and measured"
cp "$scratch/build/check/results.json" "$2"
echo "Measuring the working tree" >&2
