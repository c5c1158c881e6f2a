# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=c runtime=$(command -v gcc || echo clang)
version() { "$runtime" --version | head -n 1; }
compile() { "$runtime" -O0 "$1" -o "$2/sum-O0" && "$runtime" -O2 "$1" -o "$2/sum-O2"; }
commands() { program c-words-O0 "$2/sum-O0" && program c-words-O2 "$2/sum-O2"; }
