"""The gate on a parser's depth limit, as it is added, moved and taken away."""

import functools
import json

import pytest

from support import DOWN, FORMAT_1, O2, identity_spec, strategy, with_impls


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    """Of `down`, whose 80 bytes a level overflow 64K near n = 760 and 8M near 104,800."""
    @functools.cache
    def measure(limit, depth="n", fields="", work=0):
        folder = tmp_path_factory.mktemp("limit")
        check = f"if (n > {limit}) {{ turned_back(); return; }}" if limit else ""
        check += f"for (volatile long i = 0; i < {work} * (long)n; i++) {{}}"
        body = f"{check} mpz_set_ui(result, down({depth}) - ({depth}) + n);"
        program = with_impls(folder, {"f/spec.c": identity_spec(fields), "f/s.c": strategy(body, DOWN)})
        program(f"bench --deterministic -b {O2} -o", folder)
        return folder / "results.json"
    return measure


@pytest.mark.parametrize("old, new, code, words", [
    (500, None, 1, "no longer stops at its depth limit"),
    (50_000, None, 1, "no longer stops at its depth limit"),
    (500, 2000, 1, "in time"),
    (50_000, 200_000, 1, "no longer stops at its depth limit"),
    (None, 500, 0, "Better"),
    (None, 50_000, 0, "Better"),
    (2000, 500, 0, "Better"),
    (500, 600, 1, "peak stack on 64 KiB"),
    (5000, 3, 1, "too low"),
    (500, 300, 1, "-40.0%"),
    (50_000, 2000, 1, "-96.0%"),
])
def test_a_change_of_limit(recbench, baseline, old, new, code, words):
    assert words in recbench("compare --all", baseline(old), baseline(new), code=code).stdout


@pytest.mark.parametrize("old, new, cause", [
    (500, None, "limit-removed"), (500, 600, "limit-raised"), (500, 2000, "limit-raised"), (500, 300, "limit-lowered")])
def test_a_change_of_limit_is_one_finding_and_never_better(recbench, baseline, old, new, cause):
    answer = recbench.document("compare", baseline(old), baseline(new), code=1)
    assert [finding["cause"] for finding in answer["findings"]] == [cause]
    if cause == "limit-raised":
        assert answer["better"] == 0


def test_a_new_limit_does_not_excuse_far_larger_frames(recbench, baseline):
    assert "peak stack" in recbench("compare --all", baseline(None), baseline(2000, "25 * n"), code=1).stdout
    recbench("compare --all", baseline(None), baseline(2000, "n + n / 2"))


@pytest.mark.parametrize("limit", [5000, 500])
def test_a_new_limit_does_not_excuse_far_more_instructions(recbench, baseline, limit):
    said = recbench("compare --all", baseline(None), baseline(limit, work=20), code=1).stdout
    assert "more than a depth check needs" in said
    recbench("compare --all", baseline(None), baseline(limit, work=2))


def test_a_refusal_that_was_followed_less_far_is_worse(recbench, baseline):
    far, near = baseline(500, "n", ".range = 1000000"), baseline(500, "n", ".range = 10000")
    assert "only up to a smaller n" in recbench("compare --all", far, near, code=1).stdout


def test_the_gate_covers_the_range_and_the_class(recbench, baseline):
    ranged = ".range = 300000"
    late = baseline(None, "n > 250000 ? n : 0", ranged)
    assert "overflows at 250,001" in recbench("compare --all", baseline(None, "0", ranged), late, code=1).stdout
    steeper = baseline(None, "n * (64 - __builtin_clzl(n | 1))")
    assert "superlinear" in recbench("compare --all", baseline(None), steeper, code=1).stdout


def test_a_slow_function_may_be_gated_on_the_small_stack_only(baseline):
    def stacks(path):
        return [r["stack_limit_bytes"] for r in json.loads(path.read_text())["results"] if "verdict" in r]

    assert stacks(baseline(None)) == [65536, 8 << 20]
    assert stacks(baseline(None, "n", ".gate_small_stack_only = true")) == [65536]


def test_a_baseline_holds_the_verdict_of_an_exponential_case_whatever_the_time_limit(recbench, tmp_path):
    line = f"bench --deterministic -f fib -s naive -b {O2} -o {tmp_path}"
    records = recbench.records(line)
    assert records == recbench.records(f"{line} --timeout 500")
    assert [record["verdict"] for record in records if "verdict" in record] == ["overflows"]


def test_the_migration_claims_no_run_that_was_not_made(recbench):
    before = json.loads(FORMAT_1.read_text())
    after = json.loads(recbench("convert", FORMAT_1).stdout)
    assert (after["format"], after["context"].pop("migrated_from")) == (4, 1)
    assert after["context"]["functions"][0].pop("core") is True
    assert after["context"] == before["context"]
    verdicts = set()
    for old, new in zip(before["results"], after["results"], strict=True):
        if old["measure"] == "threshold":
            verdicts.add((old["status"], old.get("limited_by"), new["verdict"]))
            assert new["tried_to"] == (old["overflows_at"] or old["completes_at"])
            assert new["peak_stack_bytes"] is None
            if old.get("limited_by") == "stack-limit":
                old.update(refuses_at=old["overflows_at"], overflows_at=None)
        assert old.items() <= new.items()
    assert verdicts == {("exact", "stack-overflow", "overflows"), ("none", None, "fits"),
                        ("exact", "stack-limit", "inconclusive"),
                        ("too-slow", "stack-overflow", "overflows")}


@pytest.fixture(scope="module")
def from_0_1_0(recbench, tmp_path_factory):
    """The frozen sample's lasting figures, and today's for the same cases."""
    folder = tmp_path_factory.mktemp("old")
    old = json.loads(FORMAT_1.read_text())
    names = ",".join({record["strategy"] for record in old["results"]})
    new = recbench.document(f"bench --deterministic -f fib -s {names} -b gcc-O0,gcc-O2 --stack 1M -o {folder}")
    old["results"] = [r for r in old["results"] if r["measure"] in ("stack", "growth", "instructions")
                      or r.get("stack_limit_bytes") == 65536]
    (folder / "old.json").write_text(json.dumps(old))

    def compare(strategy=None, measure=None, code=0, **change):
        edited = json.loads(json.dumps(new))
        for record in edited["results"]:
            if (record["strategy"], record["measure"]) == (strategy, measure):
                record.update({field: value(record[field]) for field, value in change.items() if field in record})
        (folder / "new.json").write_text(json.dumps(edited))
        return recbench("compare --all old.json new.json", cwd=folder, code=code).stdout
    return compare


def test_an_old_baseline_raises_no_false_alarm(from_0_1_0):
    assert "0 worse" in from_0_1_0() and "0.1.0's" in from_0_1_0()


@pytest.mark.parametrize("strategy, measure, change", [
    ("loop", "growth", {"growth": lambda _: "linear"}),
    ("stack-checked", "threshold", {"verdict": lambda _: "overflows", "refuses_at": lambda _: None,
                                    "overflows_at": lambda _: 1900}),
    ("loop", "threshold", {"verdict": lambda _: "overflows", "overflows_at": lambda _: 1900}),
])
def test_an_old_baseline_still_catches_a_regression(from_0_1_0, strategy, measure, change):
    assert f"fib {strategy}" in from_0_1_0(strategy, measure, code=1, **change).split("\n\n")[0]


def test_an_old_baselines_bytes_are_shown_and_not_gated(from_0_1_0):
    said = from_0_1_0("loop", "stack", peak_stack_bytes=lambda was: was * 3)
    assert said.startswith("Shown, but not gated") and "+2" in said
