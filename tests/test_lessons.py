"""What the built-in functions claim, as measured."""

import resource

import pytest

from support import O0, O2, ROOT, with_impls

CORE = ["sum", "fib", "factorial"]


@pytest.fixture(scope="module")
def growth(recbench, catalog):
    return {(r["function"], r["strategy"], r["build"]): r["growth"]
            for function in catalog["functions"]
            for r in recbench.records(f"growth {function['name']} -b all")}


def test_each_declared_growth_is_what_is_measured(catalog, growth):
    declared = {(f["name"], s["name"]): s.get("declared_growth")
                for f in catalog["functions"] for s in f["strategies"]}
    for (function, strategy, build), measured in growth.items():
        claim = declared[function, strategy]
        assert (claim is None) == (function == "tail-call")
        if claim == "constant-if-optimised":
            claim = "constant" if build.endswith("-O2") else "linear"
        if claim in ("constant", "logarithmic", "linear"):
            assert measured == claim, (function, strategy, build)


@pytest.mark.parametrize("function", CORE)
def test_the_five_forms(growth, builds, function):
    for build in builds:
        expected = {"naive": "linear", "setjmp-guarded": "linear", "trampoline": "constant",
                    "explicit-stack": "constant", "loop": "constant",
                    "accumulator": "constant" if build.endswith("-O2") else "linear"}
        assert {name: growth[function, name, build] for name in expected} == expected


def test_words_become_a_loop_where_bignums_do_not(growth):
    assert growth["factorial-u64", "naive", O2] == "constant"
    assert growth["factorial", "naive", O2] == "linear"


def test_the_gallery(growth):
    for form in ["self-call", "mutual-recursion", "other-function", "function-pointer",
                 "conditional"]:
        assert (growth["tail-call", form, O0], growth["tail-call", form, O2]) == (
            "linear", "constant"), form
    for form in ["work-after-call", "local-mpz", "escaped-address", "cleanup-attribute", "vla",
                 "more-arguments", "setjmp"]:
        assert growth["tail-call", form, O2] == "linear", form


def test_musttail_holds_unoptimised(growth, needs):
    needs("clang-O0")
    assert {growth[function, "musttail", "clang-O0"] for function in CORE} == {"constant"}


def test_a_compiler_without_musttail_says_so(recbench, catalog):
    (musttail,) = [s for s in catalog["functions"][0]["strategies"] if s["name"] == "musttail"]
    if "unavailable" not in musttail:
        pytest.skip("every compiler here has musttail")
    build = next(iter(musttail["unavailable"]))
    assert "lacks the musttail" in recbench("list -f sum").stdout
    assert "lacks the musttail" in recbench(f"eval sum 3 -s musttail -b {build}", code=2).stderr


def test_constant_strategies_finish_ten_million(recbench):
    records = recbench.records("stack sum 1e7 -b all -s trampoline,explicit-stack,loop --stack 16K")
    assert {record["status"] for record in records} == {"ok"}


def test_the_trampoline_allocates_nothing_a_step(recbench):
    records = recbench.by_strategy("stack sum 100000 -s trampoline,loop")
    assert records["trampoline"]["allocations"] == records["loop"]["allocations"] < 5


def test_an_overflow_is_one_line_and_no_core(recbench, tmp_path):
    def allow_cores():
        resource.setrlimit(resource.RLIMIT_CORE, (resource.getrlimit(resource.RLIMIT_CORE)[1],) * 2)

    done = recbench("eval sum 1e7 -s naive", code=3, cwd=tmp_path, preexec_fn=allow_cores)
    assert done.stdout == "" and done.stderr.count("\n") == 1 and "stack overflow" in done.stderr
    assert not list(tmp_path.iterdir())


def test_only_the_narrow_handler_keeps_the_tail_call(recbench):
    for handler in ("setjmp-guarded", "setjmp-narrow"):
        assert recbench(f"eval sum-quotients 10000 -s {handler}").stdout == "351405\n"
    guarded = recbench(f"eval sum-quotients 1e7 -s setjmp-guarded -b {O2}", code=3)
    assert "overflow" in guarded.stderr
    assert recbench(f"eval sum-quotients 1e7 -s setjmp-narrow -b {O2}").stdout == "374200932236\n"


def test_handlers_work_under_fortification(tmp_path):
    files = {f"q/{name}": (ROOT / "impls/sum-quotients" / name).read_text()
             for name in ("spec.c", "term.h", "setjmp-guarded.c", "setjmp-narrow.c")}
    files["q/checked.c"] = (ROOT / "impls/sum/stack-checked.c").read_text()
    program = with_impls(tmp_path, {**files, "q/function.mk": "FLAGS = -D_FORTIFY_SOURCE=2"})
    for handler in ("setjmp-guarded", "setjmp-narrow"):
        assert program(f"eval q 10000 -s {handler}").stdout == "351405\n"
    assert program.one("stack q 1e7 -s checked")["status"] == "stack-limit"


@pytest.mark.parametrize("function", CORE)
@pytest.mark.parametrize("stack", ["128K", "132K", "500K"])
def test_stack_checked_never_faults(recbench, function, stack):
    options = f"-s stack-checked -b all --stack {stack}"
    for record in recbench.records(f"threshold {function} {options}"):
        assert (record["status"], record["verdict"]) == ("exact", "refuses")
    assert {r["status"] for r in recbench.records(f"stack {function} 1e5 1e8 {options}")} == {
        "stack-limit"}


def test_stack_checked_uses_nine_tenths_of_the_stack(recbench):
    for found in recbench.records("threshold sum -s stack-checked -b all"):
        used = recbench.one(
            f"stack sum {found['completes_at']} -s stack-checked -b {found['build']}")
        assert used["peak_stack_bytes"] >= 0.9 * 8 * 2**20


def test_a_growing_stack_counts_as_heap_and_fits(recbench):
    assert recbench("eval sum 1e7 -s growing-stack --stack 64K").stdout == "50000005000000\n"
    for function in "sum", "tree-sum":
        assert recbench.one(f"threshold {function} -s growing-stack --stack 16K")["verdict"] == "fits"
    found = recbench.by_strategy("stack sum 200000 -s growing-stack,stack-checked")
    assert found["growing-stack"]["peak_heap_bytes"] > found["stack-checked"]["peak_stack_bytes"]
    assert found["growing-stack"]["peak_stack_bytes"] < 1024


def test_a_strategy_that_keeps_its_memory_is_marked_beside_its_repeated_time(recbench, catalog):
    assert {strategy["name"] for function in catalog["functions"] for strategy in function["strategies"]
            if strategy.get("keeps_memory")} == {"growing-stack"}
    rows = recbench("time sum 100 -s growing-stack,explicit-stack").stdout.splitlines()
    assert [row.split()[0] for row in rows if "keeps its memory" in row] == ["growing-stack"]


def test_closures_allocate_at_every_step(recbench):
    found = recbench.by_strategy("stack sum 1000 -s closure-trampoline,continuation")
    assert all(1000 <= record["allocations"] <= 1005 for record in found.values())
    assert found["closure-trampoline"]["peak_heap_bytes"] < 100 < 16000 < found["continuation"]["peak_heap_bytes"]


def test_the_two_trees_differ_only_in_control(recbench):
    found = recbench.by_strategy("stack fib 20 -s naive,explicit-stack-tree")
    assert found["explicit-stack-tree"]["allocations"] == found["naive"]["allocations"] + 1


def test_a_table_of_answers_is_new_for_each_run(recbench):
    assert "stateful" not in recbench.by_strategy("time fib 1000 -s memoised")["memoised"]
