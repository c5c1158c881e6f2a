#!/bin/sh
# Usage: build-languages.sh FOLDER 'LANGUAGE...'
#
# Installs the runtimes of the languages in impls/languages/, or of `all`, compiles their programs
# into FOLDER, and lists them in FOLDER/programs for `recbench bench --languages`.
#
# Each language has a language.sh. It sets `extension`, and `runtime`, the program that must be
# installed. It defines:
#   version                 prints one line
#   compile SOURCE FOLDER   if there is anything to compile
#   commands SOURCE FOLDER  calls `program BUILD WORD...` for each way to run it; n is added last
# shellcheck disable=SC2154,SC2317 # language.sh sets those variables, and calls those functions
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
# Relative, since a runtime's error message names the source, and the results keep that message.
sources=impls/languages
known=$(cd "$sources" && echo *)
chosen=
for language in $(echo "$2" | tr ',[:upper:]' ' [:lower:]'); do
    case " $known all " in
    *" $language "*) ;;
    *) echo "LANGUAGES: there is no '$language'. Choose from: $known, or all" >&2 && exit 2 ;;
    esac
    chosen="$chosen $language"
done
case "$chosen " in *" all "*) chosen=$known ;; esac

program() {
    build=$1
    shift
    printf 'sum\t%s\t%s\t%s' "$strategy" "$build" "$about"
    printf '\t%s' "$@"
    echo
}

list_programs() (
    compile() { :; }
    # shellcheck source=/dev/null
    . "$sources/$1/language.sh"
    if grep -q "^$1 " scripts/make/packages.txt; then
        scripts/make/install-packages.sh "$1" >&2 || true
    fi
    if ! command -v "$runtime" >/dev/null; then
        echo "Left out $1: $runtime is not installed" >&2
        exit
    fi
    about=$(version)
    for source in "$sources/$1"/*."$extension"; do
        strategy=$(basename "$source" ".$extension")
        out=$folder/$1/$strategy
        made_from=$(echo "$about" | cat - "$source" "$sources/$1/language.sh" | cksum)
        if [ "$(cat "$out/made-from" 2>/dev/null)" != "$made_from" ]; then
            rm -rf "$out" && mkdir -p "$out"
            compile "$source" "$out" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 2; }
            echo "$made_from" >"$out/made-from"
        fi
        commands "$source" "$out"
    done
)

for language in $known; do
    case " $chosen " in *" $language "*) list_programs "$language" ;; esac
done >"$folder/programs"
