#!/bin/sh
# Usage: install-packages.sh [--only-check] PURPOSE...
# Installs what packages.txt lists for these purposes and this machine lacks: at once as root or
# in CI, after asking on a terminal. Otherwise it names what is missing and how to install it.
# shellcheck disable=SC2317 # the four checks below are called by name, from packages.txt
set -u
here=$(dirname "$0")
may_install=true
if [ "$1" = --only-check ]; then
    may_install=false
    shift
fi
purposes=" $* "
case $purposes in *" build "*) purposes="$purposes compiler " ;; esac

program() { command -v "$1" >/dev/null; }
module() { PYTHON=$python "$here/../installed/find-python.sh" "$1" >/dev/null 2>&1; }
# shellcheck disable=SC2086 # CPPFLAGS is a list of words
header() { echo "#include <$1>" | "$compiler" ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1; }
# gcc brings its own sanitizer libraries, but clang's are in a separate package.
sanitizers() { [ "$compiler" = gcc ] || ls "$(clang -print-runtime-dir)"/*asan* >/dev/null 2>&1; }

needed() {
    while read -r purpose rest; do
        case $purposes in *" $purpose "*) echo "$purpose $rest" ;; esac
    done <"$here/packages.txt"
}

# Sets `missing`, and `essential` to the part of it that the goal cannot do without.
survey() {
    compiler=gcc
    if ! program gcc && program clang; then compiler=clang; fi
    # One interpreter must have every module, so all are looked for in the same one.
    # shellcheck disable=SC2046 # a list of words
    python=$("$here/../installed/find-python.sh" $(needed | sed -n 's/.* module //p') 2>/dev/null) ||
        python=${PYTHON:-/usr/bin/python3}
    missing='' essential=''
    while read -r purpose package check argument; do
        "$check" "$argument" && continue
        missing="$missing $package"
        # One compiler is enough, so a second is missing but not essential.
        [ "$purpose" = compiler ] && program "$compiler" && continue
        essential="$essential $package"
    done <<END
$(needed)
END
}

# The arguments are a command that runs apt-get as root: sudo, or env if this is root already.
apt_install() {
    echo "Installing:$missing" >&2
    # One unreachable source must not stop it: the install says if anything is really wrong.
    "$@" apt-get update -qq >&2
    # shellcheck disable=SC2086 # a list of words
    "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $missing </dev/null >/dev/null
    survey
}

survey
if [ -n "$missing" ] && $may_install && program apt-get; then
    if [ "$(id -u)" = 0 ]; then
        apt_install env
    elif program sudo && [ -n "${CI:-}" ] && [ "$CI" != false ]; then
        apt_install sudo -n
    elif program sudo && [ -t 0 ]; then
        printf 'Missing:%s\nInstall with sudo apt-get? [y/N] ' "$missing" >&2
        read -r answer
        case $answer in [Yy]*) apt_install sudo ;; esac
    fi
fi

[ -z "$essential" ] && exit 0
echo "Missing:$essential" >&2
[ -z "${PYTHON:-}" ] || echo "Python modules were looked for in PYTHON=$PYTHON." >&2
echo "On Debian or Ubuntu, install them with: sudo apt-get install$essential" >&2
exit 2
