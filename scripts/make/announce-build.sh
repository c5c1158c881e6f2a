#!/bin/sh
# Usage: announce-build.sh BUILD_DIR SET
# Makes BUILD_DIR/recbench measure the cases in BUILD_DIR/sets/SET, and says what is new there.
set -eu
cd "$1"
set=sets/$2
present='' absent=''
read -r builds <"$set/@builds"
for build in $builds; do
    # The second line is the compiler's version.
    if [ -n "$(sed -n 2p "$set/$build/@about")" ]; then
        present="$present $build"
    else
        absent="$absent $build"
    fi
done
if [ -z "$present" ]; then
    echo "no compiler is installed for any of:$absent" >&2
    exit 2
fi
if [ "$(readlink cases)" != "$set" ] ||
    [ -n "$(find "$set" -name @catalog -newer cases.built -print -quit 2>&1)" ]; then
    ln -sfn "$set" cases
    touch cases.built
    echo "Built $1/recbench, with cases under$present" >&2
fi
[ -z "$absent" ] || echo "Left out because their compiler is not installed:$absent" >&2
