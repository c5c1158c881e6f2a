"""The gate's rules, one at a time, on edits of the stored format 2 sample."""

import json
import random

import pytest

from support import SAMPLE, draw


@pytest.fixture
def old():
    return json.loads(SAMPLE.read_text())


@pytest.fixture
def new():
    return json.loads(SAMPLE.read_text())


@pytest.fixture
def compare(recbench, tmp_path, old, new):
    def run(options="", code=0):
        for name, document in ("old.json", old), ("new.json", new):
            (tmp_path / name).write_text(json.dumps(document))
        return recbench(f"compare old.json new.json --all {options}", cwd=tmp_path, code=code).stdout
    return run


def find(document, strategy, measure, build="gcc-O2", **fields):
    wanted = {"strategy": strategy, "measure": measure, "build": build, **fields}
    return next(record for record in document["results"] if wanted.items() <= record.items())


def drop(document, **fields):
    document["results"] = [r for r in document["results"] if not fields.items() <= r.items()]


def test_the_sample_opens_whole(compare, old):
    answer = json.loads(compare("--json"))
    assert (answer["passed"], answer["compared"], answer["changes"]) == (
        True, len(old["results"]), [])


@pytest.mark.parametrize("measure, field, words, worse", [
    ("stack", "peak_stack_bytes", "peak stack", 1), ("stack", "peak_heap_bytes", "peak heap", 1),
    ("stack", "allocations", "allocations", 1), ("instructions", "instructions", "instructions", 1),
    ("threshold", "completes_at", "threshold on 64 KiB", -1)])
def test_two_percent_passes_and_more_fails(compare, old, new, measure, field, words, worse):
    find(old, "stack-checked", measure)[field] = 1000
    record = find(new, "stack-checked", measure)
    record[field] = 1000 + 20 * worse
    assert "make baseline" not in compare()
    record[field] = 1000 + 21 * worse
    (row,) = [line for line in compare(code=1).splitlines() if "fib stack-checked gcc-O2" in line]
    assert words in row and "1,000" in row and f"{2.1 * worse:+}%" in row
    compare("--tolerance 5%")
    record[field] = 1000 - 100 * worse
    assert "Better" in compare() and "make baseline" in compare()


@pytest.mark.parametrize("status", ["wrong-value", "crashed", "stack-overflow", "timeout"])
def test_a_case_that_is_no_longer_ok_fails(compare, new, status):
    find(new, "loop", "stack")["status"] = status
    assert status in compare(code=1)


@pytest.mark.parametrize("status", ["stack-overflow", "timeout"])
def test_a_case_that_no_longer_turns_back_fails(compare, new, status):
    find(new, "stack-checked", "stack", status="stack-limit")["status"] = status
    assert status in compare(code=1)


def overflowing_at(n):
    return dict(status="exact", verdict="overflows", completes_at=n - 1, overflows_at=n,
                refuses_at=None, limited_by="stack-overflow", stopped_by=None)


def refusing_at(n):
    return {**overflowing_at(n), "verdict": "refuses", "refuses_at": n, "overflows_at": None,
            "limited_by": "stack-limit"}


def test_a_lost_depth_guard_is_no_improvement(compare, new):
    find(new, "stack-checked", "threshold").update(overflowing_at(9001))
    assert "no longer stops at its depth limit" in compare(code=1)


@pytest.mark.parametrize("change", [overflowing_at(10**9), {"verdict": "inconclusive"}])
def test_a_verdict_that_is_no_longer_safe_fails_under_any_toolchain(compare, new, change):
    new["context"]["gmp"] = "another"
    find(new, "gmp", "threshold", stack_limit_bytes=2**20).update(change)
    compare()
    find(new, "loop", "threshold").update(change)
    assert change["verdict"] in compare(code=1)


def test_refusing_what_was_safe_fails_and_so_does_covering_less(compare, new):
    record = find(new, "loop", "threshold")
    record["reach"] = 100
    assert "only up to a smaller n" in compare(code=1)
    record.update(refusing_at(500))
    assert "refuses at 500" in compare(code=1)


def test_a_limit_that_ends_an_overflow_excuses_its_own_price_and_no_more(compare, new):
    find(new, "naive-linear", "threshold").update(refusing_at(500))
    find(new, "naive-linear", "stack", n=1000).update(status="stack-limit")
    run = find(new, "naive-linear", "stack", n=100)
    run["peak_stack_bytes"] *= 2
    assert "Better" in compare()
    run["peak_heap_bytes"] *= 2
    assert "1 worse" in compare(code=1)


def test_linear_to_superlinear_fails(compare, new):
    new["context"]["libc"] = "another"
    find(new, "naive-linear", "growth")["growth"] = "superlinear"
    assert "superlinear" in compare(code=1)


def test_a_fault_fails_even_if_it_is_old_or_in_a_new_case(compare, old, new):
    find(old, "loop", "stack")["status"] = find(new, "loop", "stack")["status"] = "crashed"
    compare(code=1)
    drop(old, strategy="loop")
    compare(code=1)


def test_an_old_fault_hides_no_change_in_the_other_results_of_its_case(compare, old, new):
    find(old, "loop", "stack")["status"] = "crashed"
    assert "0 worse" in compare()
    record = find(new, "loop", "threshold")
    record["peak_stack_bytes"] *= 2
    assert "peak stack on" in compare(code=1)


def test_growth_and_a_first_overflow(compare, old, new):
    find(new, "accumulator", "growth").update(growth="linear", bytes_per_level=16)
    assert "tail call" in compare(code=1)
    old["results"], new["results"] = new["results"], old["results"]
    assert "Better" in compare()
    find(new, "loop", "threshold").update(overflowing_at(10**9))
    assert "overflows at" in compare(code=1)


def test_what_vanishes_fails_and_what_is_new_passes(compare, old, new):
    drop(old, strategy="gmp")
    assert "New:" in compare() and compare().count("fib gmp gcc-O2") == 1
    del find(new, "loop", "stack")["allocations"]
    drop(new, strategy="naive", measure="instructions")
    drop(new, strategy="accumulator", build="gcc-O0")
    assert compare(code=1).count("vanished") == 3


def test_times_are_shown_and_never_fail(compare, new):
    find(new, "loop", "time")["median_ns"] *= 10
    find(new, "gmp", "time")["status"] = "timeout"
    drop(new, measure="hyperfine")
    assert "+900.0%" in compare()


def test_a_search_cut_short_by_the_clock_is_not_gated(compare, new):
    find(new, "naive-linear", "threshold").update(
        status="too-slow", verdict="inconclusive", overflows_at=None, completes_at=5,
        stopped_by="timeout")
    compare()
    new["context"]["deterministic"] = True  # there, only a hang stops a search
    assert "timeout" in compare(code=1)


def test_cases_that_were_not_selected_have_not_vanished(recbench, tmp_path):
    for name, options in ("old", ""), ("new", "-s loop --stack 1M"):
        (tmp_path / name).write_text(recbench(f"stack sum 10 --json {options}").stdout)
    last = recbench("compare old new --all", cwd=tmp_path).stdout.splitlines()[-1]
    assert "not selected" in last and "--stack" in last


@pytest.mark.parametrize("field", ["libc", "gmp", "architecture", "compiler"])
def test_another_toolchain_gates_values_and_growth_only(compare, new, field):
    (new["context"]["builds"][1] if field == "compiler" else new["context"])[field] = "another"
    find(new, "loop", "stack")["peak_stack_bytes"] *= 2
    find(new, "stack-checked", "stack", n=10_000)["status"] = "stack-limit"
    lines = compare().splitlines()
    assert any("+100.0%" in line for line in lines)
    assert field in lines[-1].lower() and "BASE=" in lines[-1]
    find(new, "loop", "growth")["growth"] = "linear"
    compare(code=1)


def test_another_cpu_or_kernel_is_still_gated(compare, new):
    new["context"].update(cpu="another", kernel="another")
    assert "BASE=" not in compare()
    find(new, "loop", "stack")["peak_stack_bytes"] *= 2
    compare(code=1)


def test_a_build_may_be_missing_only_if_unselected_or_its_compiler_is(compare, new):
    drop(new, build="gcc-O0")
    del new["context"]["builds"][0]
    assert "not selected" in compare().splitlines()[-1]
    new["context"]["narrowed"] = {}
    compare(code=1)
    new["context"]["absent_builds"] = ["gcc-O0"]
    assert "gcc-O0: the compiler is absent" in compare().splitlines()[-1]


def test_nothing_in_common_is_an_error(compare, new):
    for record in new["results"]:
        record["function"] = "another"
    compare(code=2)


def spoil_three_strategies(new):
    find(new, "loop", "stack").update(status="crashed", cause="<b>")
    find(new, "gmp", "instructions")["instructions"] *= 3
    find(new, "gmp", "stack")["peak_heap_bytes"] *= 2
    drop(new, strategy="naive-linear")


def test_every_failing_change_is_in_exactly_one_finding(compare, new):
    spoil_three_strategies(new)
    answer = json.loads(compare("--json", code=1))
    assert [finding["cause"] for finding in answer["findings"]] == ["crash", "missing-case", "more-instructions"]
    failing = [i for i, change in enumerate(answer["changes"]) if change["gated"] and change["verdict"] == "worse"]
    assert sorted(i for finding in answer["findings"] for i in finding["changes"]) == failing


def test_markdown_has_the_findings_and_then_the_table_folded(recbench, compare, tmp_path, new):
    spoil_three_strategies(new)
    table = compare("--markdown", code=1).partition("### Worse")[2].partition("Failed: ")[0]
    page = recbench("compare old.json new.json --markdown", cwd=tmp_path, code=1).stdout
    findings, folded = page.split("<details>")
    assert findings.count("### ") == 3 and "### fib loop crashes at gcc-O2." in findings
    assert table.count("\n|") > 5 and table in folded and "<b>" not in page


def test_the_times_of_another_machine_take_a_few_lines(recbench, compare, tmp_path, new):
    times = [record for record in new["results"] if record.get("median_ns")]
    for record in times:
        record["median_ns"] *= 2
    assert len(compare().splitlines()) > len(times)
    lines = recbench("compare old.json new.json", cwd=tmp_path).stdout.splitlines()
    assert len(lines) <= 5 and lines[0].startswith(f"Times: {len(times)} moved") and "2.00 times" in lines[0]


def test_markdown_keeps_text_as_text(compare, new):
    find(new, "loop", "stack").update(status="crashed", cause="a|b <script> $x$")
    assert r"| a\|b \<script\> \$x\$ |" in compare("--markdown", code=1)


def test_layout_order_and_unknown_fields_do_not_matter(recbench, tmp_path, new):
    random.Random(1).shuffle(new["results"])
    for holder in new, new["context"], *new["results"]:
        holder["note"] = {"from": ["the future"]}
    for record in new["results"]:
        record.update({name: float(value) for name, value in record.items() if type(value) is int})
    text = json.dumps(new, indent="\t", sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "saved.json").write_bytes(text.encode())
    assert recbench("convert", tmp_path / "saved.json").stdout == recbench("convert", SAMPLE).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(recbench, tmp_path, encoding):
    (tmp_path / "saved.json").write_text(SAMPLE.read_text(), encoding=encoding)
    assert recbench("convert", tmp_path / "saved.json").stdout == recbench("convert", SAMPLE).stdout


GOOD = SAMPLE.read_bytes()


@pytest.mark.parametrize("content, cause", [
    (None, "No such file"), (b"", "empty"), (GOOD[:5000], "truncated"),
    (b"a,b\n1,2\n", "not valid"),
    (b'{"benchmarks": []}', "not a recbench"), (b"[1]", "not a recbench"),
    (GOOD.replace(b'"format": 2', b'"format": 5'), "format is 5"),
    (b"[" * 100_000, "nested too deeply"), (b" " * 40_000_000, "too large"),
    (b"[" + b"{}," * 5_000_000, "too many values"),
    (GOOD.replace(b'"growth": "linear"', b'"growth": "Linear"', 1), '"Linear"'),
    (GOOD.replace(b'"declared_growth": "linear"', b'"declared_growth": "Linear"', 1), '"Linear"'),
    (GOOD.replace(b'"status": "ok"', b'"status": "fine"', 1), '"fine"'),
    (GOOD.replace(b'"status": "ok"', b'"status": "exact"', 1), "no growth result has"),
    (GOOD.replace(b'"verdict": "fits"', b'"verdict": "safe"', 1), '"safe"'),
    (GOOD.replace(b'"verdict"', b'"v"', 1), 'no "verdict"'),
    (GOOD.replace(b'"rank": 0', b'"rank": "0"', 1), "in its context"),
    (GOOD.replace(b'"measure"', b'"m"', 1), 'no "measure"'),
    (GOOD.replace(b'"n": 10,', b'"n": "10",', 1), "not a count"),
    (GOOD.replace(b'"n": 10,', b'"n": 20,', 1), "twice"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bad_file_is_named_with_the_cause(recbench, tmp_path, content, cause):
    path = tmp_path / "bad.json"
    if content is not None:
        path.write_bytes(content)
    for message in (recbench("compare", path, SAMPLE, code=2).stderr,
                    recbench("compare", SAMPLE, path, code=2).stderr, draw(path, code=2).stderr):
        assert cause in message.split("bad.json")[1] and message.count("\n") == 1
