#!/bin/sh
# Usage: check-timer.sh INVOCATIONS
#
# `make check-timer`: runs `recbench time` on a few pairs of strategies, over and over, and prints
#   held     how often the interval held the long-run ratio, which is the median of all invocations
#   width    the median width of the interval, as a share of the ratio
#   busy     how often it said that the machine was busy
#   error    the error of a ratio, at the median and at worst
#   seconds  how long an invocation took, at the median and at worst
# A strategy's ratio to a copy of itself is known to be 1, so there that is the long-run ratio.
set -eu

invocations=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
export XDG_CACHE_HOME="$work/cache"

mkdir -p "$work/impls/sum"
cp impls/sum/spec.c impls/sum/loop.c impls/sum/trampoline.c "$work/impls/sum"
cp impls/sum/loop.c "$work/impls/sum/copy-of-loop.c"
"$RECBENCH" list --impls "$work/impls" -b gcc-O2 >/dev/null

time_pair() {
    start=$(date +%s%N)
    "$RECBENCH" time "$@" --json >"$work/one.json"
    end=$(date +%s%N)
    printf '{"ns": %s, "document": %s}\n' $((end - start)) "$(cat "$work/one.json")"
}

# The pairs take turns, so that a busy spell of the machine falls on all of them alike.
for _ in $(seq "$invocations"); do
    for n in 10 1000 100000 1000000; do
        time_pair sum $n -s copy-of-loop --impls "$work/impls"
    done
    for n in 10 10000; do
        time_pair sum $n -s trampoline
        time_pair sum $n -s naive
    done
    time_pair sum 10000 -s closure-trampoline
    time_pair sum 100000 -s explicit-stack
    time_pair sum 200000 -s naive --cold
    time_pair fib 1000 -s trampoline
    time_pair fib 1000 -s naive-linear
    time_pair fib-u64 10000 -s trampoline
done >"$work/all.json"

jq --slurp --raw-output '
    def median: sort | .[length / 2 | floor];
    def percent: "\(. * 1000 | round / 10)%";
    def seconds: . / 1e6 | round / 1000;
    "CPU: \(.[0].document.context.cpu)",
    "pair\tratio\theld\twidth\tbusy\terror\tat worst\tseconds\tat worst",
    (map({ns} + (.document.results[] | select(.strategy != .baseline)))
     | group_by([.function, .n, .strategy])[]
     | (if .[0].strategy == "copy-of-loop" then 1 else map(.ratio) | median end) as $truth
     | ["\(.[0].function) \(.[0].n) \(.[0].strategy)\(.[0].measure | if . == "time" then "" else ", cold" end)",
        ($truth * 1000 | round / 1000),
        ((map(select(.ratio_low <= $truth and $truth <= .ratio_high)) | length) / length | percent),
        (map((.ratio_high - .ratio_low) / .ratio) | median | percent),
        ((map(select(.machine_was_busy)) | length) / length | percent),
        (map(.ratio / $truth - 1 | fabs) | median | percent),
        (map(.ratio / $truth - 1 | fabs) | max | percent),
        (map(.ns) | median | seconds),
        (map(.ns) | max | seconds)]
     | @tsv)' "$work/all.json" |
    awk -F '\t' '{ printf "%-30s%8s%8s%8s%8s%8s%10s%9s%10s\n", $1, $2, $3, $4, $5, $6, $7, $8, $9 }'
