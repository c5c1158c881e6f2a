#!/bin/sh
# Usage: install.sh install PREFIX BUILD_DIR CASES | uninstall PREFIX
# CASES may be empty, to leave the built-in functions out.
# lib/recbench/installed-files lists every file that was installed. Only those are ever removed, by
# name: share/recbench may be where someone keeps the checkout.
set -eu
prefix=$2
list=lib/recbench/installed-files

remove_listed() {
    [ -e "$prefix/$list" ] || return 0
    (
        cd "$prefix"
        # These are the folders under lib/recbench and share/recbench, with the deepest first.
        folders=$(sed -n 's,^\(\(lib\|share\)/recbench\(/.*\)\?\)/[^/]*$,\1,p' "$list" | sort -ru)
        xargs -d '\n' rm -f -- <"$list"
        rm -f "$list"
        # Each folder goes if it is empty, and then its parents, as far up as recbench's own.
        for folder in $folders; do
            while [ "${folder#*/recbench}" != "$folder" ] && rmdir "$folder" 2>/dev/null; do
                folder=${folder%/*}
            done
        done
    )
}

if [ "$1" = uninstall ]; then
    remove_listed
    exit
fi

build=$3 cases=$4
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022
mkdir -p "$stage/bin" "$stage/lib/recbench" "$stage/share/recbench" "$stage/share/man/man1"
cp "$build/recbench" "$stage/lib/recbench/"
cp -RL "$build/kit" "$stage/lib/recbench/"
[ -z "$cases" ] || (
    cd "$cases"
    mkdir "$stage/lib/recbench/cases"
    read -r builds <@builds
    # shellcheck disable=SC2086 # a list of words
    find @builds @functions $builds -type f \
        \( -name '@builds' -o -name '@functions' -o -name '@about' -o -name '@catalog' \
        -o -name '@digests' -o -name '*.worker' -o -name '*.source' -o -name '*.case' \) \
        -exec cp --parents --preserve=links -t "$stage/lib/recbench/cases" {} +
)
(cd scripts/installed && find . -type f ! -path '*/__pycache__/*' \
    -exec cp --parents -t "$stage/share/recbench" {} +)
sed -i 's,/\.\./\.\./build/recbench,/../../lib/recbench/recbench,' "$stage/share/recbench/run-script.sh"
cp docs/recbench.1 "$stage/share/man/man1/"
ln -s ../lib/recbench/recbench "$stage/bin/recbench"
for command in recbench-report recbench-plot; do
    ln -s "../share/recbench/$command" "$stage/bin/$command"
    ln -s recbench.1 "$stage/share/man/man1/$command.1"
done
chmod -R u=rwX,go=rX "$stage"
files=$(cd "$stage" && find . ! -type d | sed 's,^\./,,' | sort)
echo "$files" >"$stage/$list"

mkdir -p "$prefix"
remove_listed
cp -RP --preserve=links --remove-destination "$stage"/* "$prefix/"
echo "Installed recbench, recbench-report and recbench-plot in $prefix/bin"
