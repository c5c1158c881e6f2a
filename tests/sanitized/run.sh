#!/bin/sh
# Usage: run.sh BUILD_DIR PYTHON [PYTEST_OPTION...]
# Runs end-to-end tests against the sanitized recbench in BUILD_DIR. Fails if a test fails, or if
# any process of that recbench wrote a sanitizer's report.
set -eu
export RECBENCH_BUILD_DIR="$1" RECBENCH_IS_SANITIZED=1
reports=$1/reports
python=$2
shift 2

rm -rf "$reports"
# Some tests run recbench as another user, who must be able to write a report too.
mkdir -m 1777 "$reports"
# These would override the options in options.c, which send the reports to that folder.
unset ASAN_OPTIONS UBSAN_OPTIONS LSAN_OPTIONS

# This one measures a program that is itself built with ASan, and takes half a minute.
slow_test='tests/test_programs.py::test_any_kind_of_binary[gcc-flags5-names5]'

# Between them, these files reach the timer, the tracer, the count of recursion and the commands.
status=0
"$python" -B -m pytest --deselect "$slow_test" "$@" \
    tests/test_time.py \
    tests/test_programs.py tests/test_program_stacks.py tests/test_evidence.py tests/test_runs.py \
    tests/test_quiet_limits.py tests/test_runtime_reports.py \
    tests/test_explore.py tests/test_count.py tests/test_changing_shapes.py \
    tests/test_check.py tests/test_check_exploration.py tests/test_compare.py \
    tests/test_released_files.py \
    tests/test_input.py tests/test_trace.py tests/test_asm.py || status=$?

count=$(find "$reports" -type f | wc -l)
if [ "$count" -gt 0 ]; then
    # One fault can give hundreds of reports, so only the first is shown whole.
    cat "$(find "$reports" -type f | sort | head -n 1)" >&2
    grep -rh -e '^SUMMARY' -e 'runtime error' "$reports" | sort | uniq -c >&2
    echo "The sanitizers found a fault. Reports in $reports: $count" >&2
    exit 1
fi
exit "$status"
