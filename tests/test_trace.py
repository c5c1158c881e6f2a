import re

from support import COMPILER, IDENTITY, O0, O2, ROOT, identity_spec, run, strategy, with_impls


def events(done):
    """(frame offset, indent, text) for each line of the trace itself."""
    lines = re.findall(r"^ *-?(\d+)  ( *)(.*)$", done.stdout.split("\n\n")[0], re.M)
    return [(int(offset), len(indent) // 2, text) for offset, indent, text in lines]


def test_the_nest_goes_down_and_the_values_come_back(recbench):
    assert [event[1:] for event in events(recbench("trace factorial 3"))] == [
        (0, "factorial(3)"), (1, "factorial(2)"), (2, "factorial(1)"), (3, "factorial(0)"),
        (3, "factorial(0) = 1"), (2, "factorial(1) = 1"), (1, "factorial(2) = 2"),
        (0, "factorial(3) = 6")]


def test_a_tail_call_descends_unoptimised_and_reuses_its_frame_optimised(recbench):
    plain = events(recbench(f"trace fib 10 -s accumulator -b {O0}"))
    optimised = events(recbench(f"trace fib 10 -s accumulator -b {O2}"))
    for trace in plain, optimised:
        assert [text for _, _, text in trace[:2] + trace[-1:]] == [
            "fib(current=0, next=1, n=10)", "fib(current=1, next=1, n=9)", "fib(current=55, next=89, n=0)"]
    assert all(a[0] < b[0] and a[1] + 1 == b[1] for a, b in zip(plain, plain[1:]))
    assert len({event[:2] for event in optimised}) == 1


def test_frames_that_open_after_the_last_call_are_counted(recbench):
    assert "4 calls, 0 repeated, 7 frames deep" in recbench(f"trace fib 3 -s continuation -b {O0}").stdout


def test_the_tree_counts_its_repeats(recbench):
    assert "15 calls, 9 repeated" in recbench("trace fib 5").stdout


def test_bounces_pushes_and_pops(recbench):
    def verbs(strategy):
        return [text.split()[0] for _, _, text in events(recbench(f"trace sum 2 -s {strategy}"))]

    assert verbs("trampoline") == ["bounce"] * 3
    assert verbs("explicit-stack") == ["push", "push", "pop", "pop"]


def test_a_long_trace_is_cut_and_says_so(recbench):
    done = recbench("trace fib 20 --limit 50")
    assert len(events(done)) == 50
    assert "Cut at 50 of 43,782 lines" in done.stdout and "21,891 calls" in done.stdout


def test_a_trace_that_overflows_keeps_its_lines(recbench):
    done = recbench("trace sum 1e6 --stack 256K", code=3)
    assert len(events(done)) == 200 and "stack overflow" in done.stderr


def test_a_file_without_trace_points_is_shown_one_that_works(recbench, tmp_path):
    advice = recbench("trace sum 3 -s loop", code=2).stderr
    assert "no trace points" in advice
    trace_point = re.search(r"TRACE.*;", advice)[0]
    own = with_impls(tmp_path, {"f/spec.c": identity_spec(), "f/naive.c": strategy(f"{trace_point} {IDENTITY}")})
    assert [text for _, _, text in events(own(f"trace f 3 -b {O0}"))] == ["sum(3)"]


def test_a_call_with_several_arguments_names_them_in_the_order_of_the_source():
    calls = 0
    for path in ROOT.glob("impls/*/*.c"):
        source = path.read_text()
        for function, arguments in re.findall(r'TRACE\w*\("(?:bounce to )?(\w+)\(([^)]*,[^)]*)\)', source):
            names = [argument.partition("=")[0] for argument in arguments.split(", ")]
            # A trampoline's step has its arguments in a struct.
            declared = re.search(rf"struct arguments {{(.*?)}}|static \w+ {function}\((.*?)\)", source, re.S)
            assert [name for name in re.findall(r"(\w+)(?:[,;]|$)", declared[1] or declared[2])
                    if name in names] == names, path
            calls += 1
    assert calls > 30


def test_trace_points_add_no_instruction(tmp_path):
    def assembly(source, folder):
        """Unoptimised, where nothing that a trace point left behind would be removed."""
        (tmp_path / "unit.c").write_text(source)
        return run(COMPILER, "-O0", "-S", "-o", "-", "-I", ROOT / "impls", "-I", folder,
                   '-DIMPL_FUNCTION="f"', '-DIMPL_STRATEGY="s"',
                   tmp_path / "unit.c").stdout

    traced = [path for path in ROOT.glob("impls/*/*.c") if "TRACE" in path.read_text()]
    assert len(traced) > 30
    for path in traced:
        source = path.read_text()
        bare = re.sub(r"\bTRACE\w*\(.*?\);", "", source, flags=re.S)
        assert "TRACE" not in bare
        assert assembly(source, path.parent) == assembly(bare, path.parent), path
