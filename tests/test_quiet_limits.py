"""Safe programs whose limit is hard to see get a plain yes, and their unsafe neighbours do not."""

import pytest

from support import NEST, PROGRAM_HEADERS, compiled, small

# `parse` reads NEST and returns its depth, or -1 if it is bad or deeper than LIMIT. `walk` is a later pass, with
# larger frames, that goes no deeper than `most`.
PASSES = """
#ifndef LIMIT
#define LIMIT 100
#endif
#ifndef TOO_DEEP
#define TOO_DEEP depth > LIMIT
#endif
__attribute__((noinline)) static long parse(long depth) {
    volatile char room[16]; room[0] = 0;
    if (TOO_DEEP) return -1;
    int c = getchar_unlocked();
    if (c != '(') return c == '1' ? depth : -1;
    long deepest = parse(depth + 1);
    return deepest >= 0 && getchar_unlocked() == ')' ? deepest + room[0] : -1;
}
__attribute__((noinline)) static long walk(long left, long most) {
    volatile char room[400]; room[0] = 1;
    return left > 0 && most > 0 ? walk(left - 1, most - 1) + room[0] : 0;
}
__attribute__((noinline)) static long parse_by_loop(void) {
    long depth = 0; int c;
    while ((c = getchar_unlocked()) == '(') depth++;
    for (long i = 0; i < depth; i++) if (getchar_unlocked() != ')') return -1;
    return c == '1' ? depth : -1;
}
__attribute__((noinline)) static void start_up(void) { volatile char room[60000]; room[0] = 1; }
__attribute__((noinline)) static void wipe(void) { char room[20000]; explicit_bzero(room, sizeof room); }
"""


def reader(folder, body, *flags, before=""):
    return compiled(folder, "reader.c", f"{PROGRAM_HEADERS}{before}{PASSES} int main(void) {{ {body} }}", *flags)


def verdict(recbench, path, options="", **more):
    return recbench.one(f"threshold --stack 128K {NEST} {options} --", path, **more)


@pytest.mark.parametrize("body, flags", [
    ("parse(0);", []),
    ("start_up(); parse(0);", []),
    ("start_up(); parse(0); wipe();", ["-DTOO_DEEP=depth > LIMIT && (_exit(0), 1)"]),
    ("walk(30, 30); parse(0);", []),
], ids=["plain", "under an earlier peak", "overwritten unless it exits at the limit", "under a shorter recursion"])
def test_a_harness_that_always_exits_0_has_its_limit(recbench, tmp_path, body, flags):
    path = reader(tmp_path, body, *flags)
    found = verdict(recbench, path, "--expect safe --at-least 100")
    assert (found["verdict"], found["refuses_at"], found["limit_kind"]) == ("refuses", 101, "fixed")
    verdict(recbench, path, "--up-to 2000 --at-least 101", code=1)


@pytest.mark.parametrize("body, flags, expected", [
    ("walk(parse(0), LIMIT);", ["-DLIMIT=330"], "overflows"),
    ("parse(0); rewind(stdin); walk(parse_by_loop() / 2000, 1e9);", [], "overflows"),
    ("parse(0);", ["-DTOO_DEEP=(unsigned char)depth > 255"], "overflows"),
    ("getchar(); walk(50, 50);", [], "inconclusive"),
    ("getchar(); if (lseek(0, 0, SEEK_END) > 500) walk(50, 50);", [], "inconclusive"),
], ids=["a later pass overflows below the limit", "a slower recursion has none", "the counter is too small",
        "the recursion is fixed", "a fixed recursion starts late"])
def test_a_silent_program_is_not_safe_for_one_depth_alone(recbench, tmp_path, body, flags, expected):
    assert verdict(recbench, reader(tmp_path, body, *flags))["verdict"] == expected


@pytest.mark.parametrize("output, expected, code", [("walked", "refuses", 1), ("depth", "fits", 0), ("0L", "fits", 0)],
                         ids=["cuts its output short", "goes on by a loop", "only validates"])
def test_a_later_pass_that_stops_in_silence_is_a_limit_if_output_is_lost(recbench, tmp_path, output, expected, code):
    path = reader(tmp_path, f"""long depth = parse_by_loop(), walked = walk(depth, 100);
        printf("%ld", {output}); return depth < 0 || walked < 0;""")
    assert verdict(recbench, path, "--up-to 2000 --at-least 500", code=code)["verdict"] == expected


FIND_FLOOR = """pthread_attr_t own; size_t size; pthread_getattr_np(pthread_self(), &own);
    pthread_attr_getstack(&own, (void **)&lowest, &size);"""


def watcher(folder, spare, body):
    """It stops when `spare` bytes of stack are left."""
    return reader(folder, FIND_FLOOR + body, "-D_GNU_SOURCE", "-pthread", "-Wl,-z,now",
                  f"-DTOO_DEEP=(char *)__builtin_frame_address(0) < lowest + {spare}", before="static char *lowest;")


@pytest.mark.parametrize("body", ["return parse(0) < 0;", "parse(0);"], ids=["says so", "silent"])
def test_a_program_that_checks_its_remaining_stack_is_safe_if_it_leaves_room(recbench, tmp_path, body):
    found = verdict(recbench, watcher(tmp_path, 65536, body), "--expect safe")
    assert (found["verdict"], found["limit_kind"]) == ("refuses", "follows-stack")
    assert "Lower its limit" in verdict(recbench, watcher(tmp_path, 2048, body), "--expect safe", code=1)["cause"]


def test_a_growing_stack_does_not_excuse_a_refusal_that_only_the_tracer_causes(recbench, tmp_path):
    path = small(tmp_path, """char status[4096] = "";
        fread(status, 1, sizeof status - 1, fopen("/proc/self/status", "r"));
        if (n > 500 && !strstr(status, "TracerPid:\\t0")) return 1;
        return down(n) != n;""")
    found = recbench.one("threshold --stack 1M --", path, "{n}")
    assert found["verdict"] == "inconclusive" and "without the tracer" in found["cause"]


def test_a_run_past_the_estimate_shows_the_overflow_of_a_slow_program(recbench, tmp_path):
    """Its slow work comes after the recursion, and never ends from n = 20,000 on."""
    path = small(tmp_path, "if (n > LIMIT) return 1; down(n); while (n > 20000) {} return 0;", "-DLIMIT=2000000000")
    found = recbench.one("threshold --timeout 0.2 --", path, "{n}")
    assert found["verdict"] == "overflows" and found["cycle"][0]["function"] == "down"
    assert found["estimated_at"] < found["overflows_at"] < 1.01 * found["estimated_at"]
    # A refusal past the estimate says nothing of the n before it, which could not be run.
    path = small(tmp_path, "if (n > LIMIT) return 1; down(n); while (n > 20000) {} return 0;",
                 f"-DLIMIT={found['estimated_at'] + 20}")
    assert recbench.one("threshold --timeout 0.2 --", path, "{n}")["verdict"] == "inconclusive"


@pytest.mark.parametrize("depth, growth", [
    ("20", "constant"), ("64 - __builtin_clzl(n)", "logarithmic"), ("(long)__builtin_sqrt(n)", "sublinear")])
def test_growth_shows_under_an_earlier_peak(recbench, tmp_path, depth, growth):
    path = small(tmp_path, f"start_up(); return !down({depth});", "-lm", "-Wl,-z,now",
                 before="__attribute__((noinline)) void start_up(void) { volatile char b[500000]; b[0] = 1; }")
    assert recbench.one("growth --up-to 1M --", path, "{n}")["growth"] == growth
    expected = "overflows" if growth == "sublinear" else "fits"
    assert recbench.one("threshold --stack 1M --", path, "{n}")["verdict"] == expected


@pytest.mark.parametrize("most, code", [(200, 0), (1000, 1)], ids=["safe", "overflows below its limit"])
def test_a_shape_that_recurses_for_every_other_n_is_split_in_two(recbench, tmp_path, most, code):
    path = reader(tmp_path, f"""long signs = 0; int c;
        while ((c = getchar()) == '-') signs++;
        if (c != '1' || getchar() != EOF || signs > {most}) return 1;
        return walk(signs % 2 == 0 ? signs : 0, signs) < 0;""")
    (tmp_path / "sample").write_text("----1")
    records = recbench.records("explore --stack 256K --up-to 5000 --expect safe sample --", path,
                               cwd=tmp_path, code=code)
    assert "inconclusive" not in [record["verdict"] for record in records]
    assert code or {(record["shape"]["prefix"], record["shape"]["open"]) for record in records} >= {("-", "--")}
