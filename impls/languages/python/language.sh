# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=py runtime=python3
version() { python3 --version; }
commands() { program python python3 "$1"; }
