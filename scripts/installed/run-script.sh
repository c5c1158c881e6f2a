#!/bin/sh
# Usage: run-script.sh SCRIPT [ARGUMENT...]
# Runs a Python script of this folder, in a checkout or an installation, with a Python that can draw.
here=$(dirname "$0")
script=$1
shift
python=$("$here/find-python.sh" matplotlib jinja2) || exit
# `make install` rewrites this path.
export RECBENCH="${RECBENCH:-$here/../../build/recbench}"
exec "$python" -B -X utf8 "$here/$script" "$@"
