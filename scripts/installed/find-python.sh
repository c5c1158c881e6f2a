#!/bin/sh
# Usage: find-python.sh [MODULE...]
# Prints a Python that has all the modules. The first on PATH (pyenv, conda) often cannot see the
# system's packages, so the system's own is tried too. PYTHON=PATH overrides both.

has_all='import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))'
for python in "${PYTHON:-python3}" "${PYTHON:-/usr/bin/python3}"; do
    if "$python" -c "$has_all" "$@" 2>/dev/null; then
        echo "$python"
        exit 0
    fi
done
echo "No Python here has: $*. Install what is missing, or name an interpreter with PYTHON=" >&2
exit 2
