#!/bin/sh
# Usage: changed-inputs.sh COMMAND...
# Runs a build, after deleting each FILE whose inputs, as FILE.d lists them, are not the very ones
# that it was built from. Make alone looks only for newer inputs, and so misses a backup that was
# moved into place. A stale worker could call broken code safe.
set -eu

# Prints "INPUT<tab>FILE".
inputs() {
    # shellcheck disable=SC2016 # awk's variables
    find . -name '*.d' -type f -exec awk '
        FNR == 1 { sub(/^[^:]*:/, ""); file = substr(FILENAME, 1, length(FILENAME) - 2) }
        {
            sub(/\\$/, ""); gsub(/\\ /, "\001"); gsub(/\\#/, "#"); gsub(/\$\$/, "$")
            for (i = 1; i <= NF; i++) { path = $i; gsub(/\001/, " ", path); print path "\t" file }
        }' {} +
}

# Prints "INPUT<tab>TIME OF ITS LAST CHANGE<tab>MORE" for each line of its input.
identities() {
    cut -f 1 | LC_ALL=C xargs -r -d '\n' stat -L --printf '%n\t%.9Z\t%i %s\n' -- 2>/dev/null || true
}

# @building is still there if the last build was cut short before it could write @inputs.
stale=$([ ! -e @building ] || echo yes)
touch @building @inputs
identities <@inputs >@inputs.now
if [ -n "$stale" ] || ! cmp -s @inputs @inputs.now; then
    stale=yes
    inputs | awk -F '\t' '
        FILENAME == "@inputs" { noted[$0]; next }
        FILENAME == "@inputs.now" { if ($0 in noted) same[$1]; next }
        !($1 in same) { print $2 }' @inputs @inputs.now - | xargs -r -d '\n' rm -f --
fi

status=0
"$@" || status=$?

if [ -n "$stale" ] || [ -n "$(find . -name '*.d' -newer @building -print -quit)" ]; then
    # An input that changed during the build keeps an identity that matches nothing.
    inputs | cut -f 1 | sort -u | identities |
        awk -F '\t' -v started="$(LC_ALL=C stat -c %.9Z @building)" \
            '{ print $0 ($2 "" > started "" ? " changing" : "") }' >@inputs
fi
rm @building
exit $status
