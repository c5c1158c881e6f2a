# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=lua runtime=lua5.4
version() { lua5.4 -v; }
commands() { program lua lua5.4 "$1"; }
