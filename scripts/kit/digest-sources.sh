#!/bin/sh
# Usage: digest-sources.sh BUILD FUNCTION 'STRATEGY...' 'SOURCE_OBJECT...' 'OTHER_FILE...'
# Prints "STRATEGY<tab>DIGEST<tab>PATH" for each file that a strategy was built from, with the
# strategy's own file first. The gate uses these to name the file behind a regression.
#
# A PATH starts from the folder of functions, so it is the same in every checkout. If that folder is
# a user's, a file of the kit is called @kit/NAME. The system's headers are left out.
# shellcheck disable=SC2016,SC2086 # awk's variables, and lists of words
set -eu
build=$1 function=$2 strategies=$3 source_objects=$4 other_files=$5

list_inputs() {
    set --
    for name in $strategies spec; do set -- "$@" "$build/$function/$name.o.d"; done
    for object in $source_objects "$build"/@machinery/*.o; do set -- "$@" "$object.d"; done
    awk -f kit/list-inputs.awk "$@"
}

# Turns the inputs of objects into "STRATEGY<tab>PATH", where PATH starts with IMPLS/ or kit/.
files_of_strategies() {
    awk -F '\t' -v build="$build" -v here="$build/$function/" -v strategies="$strategies" \
        -v source_objects="$source_objects" -v other_files="$other_files" '
        function print_object(strategy, object,    i, path) {
            if (printed[strategy, object]++)
                return
            for (i = 1; i <= input_count[object]; i++) {
                path = inputs[object, i]
                print strategy "\t" path
                # The linker takes from the machinery only what is used, so kit/NAME.c counts only
                # for a strategy that includes kit/NAME.h.
                if (path ~ /^kit\/.*\.h$/)
                    print_object(strategy, build "/@machinery/" substr(path, 5, length(path) - 6) ".o")
            }
        }
        BEGIN { folder = ENVIRON["IMPLS_PATH"] "/" }
        index($1, folder) == 1 { $1 = "IMPLS/" substr($1, length(folder) + 1) }
        $1 ~ /^(IMPLS|kit)\// { inputs[$2, ++input_count[$2]] = $1 }
        END {
            strategy_count = split(strategies, names, " ")
            shared_count = split(here "spec.o " source_objects, shared, " ")
            other_count = split(other_files, others, " ")
            for (s = 1; s <= strategy_count; s++) {
                print_object(names[s], here names[s] ".o")
                for (j = 1; j <= shared_count; j++)
                    print_object(names[s], shared[j])
                for (j = 1; j <= other_count; j++)
                    print names[s] "\t" others[j]
            }
        }'
}

files=$(list_inputs | files_of_strategies)
[ -n "$files" ] || exit 0
# The built-in functions lie beside impl.h, so for them a file of the kit needs no prefix.
kit_name=@kit/
[ "$(realpath kit/impl.h)" != "$IMPLS_PATH/impl.h" ] || kit_name=

# The lines of cksum, "DIGEST SIZE PATH", come first. They are told from the others by having no tab.
{
    printf '%s\n' "$files" | cut -f 2 | sort -u | xargs -d '\n' cksum
    printf '%s\n' "$files"
} | awk -F '\t' -v kit_name="$kit_name" '
    NF == 1 {
        split($0, words, " ")
        sub(/^[0-9]+ [0-9]+ /, "")
        digests[$0] = words[1]
        next
    }
    {
        path = $2
        # Each file gets one spelling: /./ and /NAME/../ both become /.
        while (path ~ /\/\.\//)
            sub(/\/\.\//, "/", path)
        while (path ~ /\/[^.\/][^\/]*\/\.\.\//)
            sub(/\/[^.\/][^\/]*\/\.\.\//, "/", path)
        if (!sub(/^IMPLS\//, "", path))
            sub(/^kit\//, kit_name, path)
        if (!printed[$1, path]++)
            print $1 "\t" digests[$2] "\t" path
    }'
