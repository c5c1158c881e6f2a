#!/bin/sh
# Usage: changed-inputs.sh COMMAND...
# Runs a build, after deleting each FILE whose inputs, as FILE.d lists them, are not the very ones
# that it was built from. Make alone looks only for newer inputs, and so misses a backup that was
# moved into place. A stale worker could call broken code safe.
set -eu

# Prints "INPUT<tab>FILE" for each input of each FILE.d, which holds one rule in Make's syntax.
list_inputs() {
    find . -name '*.d' -type f -exec awk -f kit/list-inputs.awk {} +
}

# For the path that starts each line, prints "PATH<tab>TIME OF ITS LAST CHANGE<tab>INODE SIZE".
identify() {
    cut -f 1 | LC_ALL=C xargs -r -d '\n' stat -L --printf '%n\t%.9Z\t%i %s\n' -- 2>/dev/null || true
}

# @inputs has the identities from the last build, and @inputs.now has today's.
delete_stale_files() {
    list_inputs | awk -F '\t' '
        FILENAME == "@inputs" { noted[$0]; next }
        FILENAME == "@inputs.now" { if ($0 in noted) unchanged[$1]; next }
        !($1 in unchanged) { print $2 }' @inputs @inputs.now - | xargs -r -d '\n' rm -f --
}

# An input that changed during the build gets an identity that will match nothing. The "" makes awk
# compare the two times as text, since a number would lose their nanoseconds.
note_identities() {
    started=$(LC_ALL=C stat -c %.9Z @building)
    list_inputs | cut -f 1 | sort -u | identify |
        awk -F '\t' -v started="$started" '{ print $0 ($2 "" > started "" ? " changing" : "") }' >@inputs
}

# @building is still there if the last build was cut short before it could write @inputs.
is_stale=false
[ ! -e @building ] || is_stale=true
touch @building @inputs
identify <@inputs >@inputs.now
cmp -s @inputs @inputs.now || is_stale=true
if $is_stale; then
    delete_stale_files
fi

status=0
"$@" || status=$?

if $is_stale || [ -n "$(find . -name '*.d' -newer @building -print -quit)" ]; then
    note_identities
fi
rm @building
exit $status
