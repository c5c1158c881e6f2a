# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=ml runtime=ocamlopt
version() { echo "OCaml $(ocamlopt -version)"; }
# From a copy, since ocamlopt writes beside its source and takes its name for a module's.
compile() { cp "$1" "$2/sum.ml" && ocamlopt "$2/sum.ml" -o "$2/sum"; }
commands() { program ocaml "$2/sum"; }
