"""Verdicts on real code, against the same source on an ordinary thread."""

import math
import random
import re

import pytest

from support import (DOWN, FOREVER, IDENTITY, SMALL_THREAD, compiled, identity_spec, run, strategy,
                     with_impls)

RECURSES = "mpz_set_ui(result, down(n));"
HEADERS = "".join(f"#include <{name}.h>\n" for name in (
    "alloca", "pthread", "setjmp", "signal", "spawn", "sys/mman", "sys/wait", "threads", "ucontext"))
BIG_THREAD_LOCAL = "__thread volatile char per_thread[24 << 10];"

# What each does differently from `plain`, and the code that it needs for that.
LIKE_PLAIN = {
    "plain": (RECURSES, ""),
    "own-handler": ("sigaction(SIGSEGV, &(struct sigaction){.sa_handler = _exit, .sa_flags = SA_ONSTACK}, 0);"
                    + RECURSES, ""),
    "blocks-signals": ("sigset_t *all = malloc(sizeof *all); sigfillset(all);"
                       "pthread_sigmask(SIG_BLOCK, all, 0);" + RECURSES, ""),
    "recovers": ("""static char room[65536];
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, 0);
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = escape, .sa_flags = SA_ONSTACK}, 0);
        if (sigsetjmp(out, 1)) turned_back(); else """ + RECURSES,
                 "static sigjmp_buf out; static void escape(int n) { siglongjmp(out, n); }"),
    "refuses-too-late": (RECURSES + "if (n > 200) turned_back();", ""),
}
WORK = "static unsigned long depth; static void *work(void *unused) { depth = down(depth); return unused; }"
ELSEWHERE = {
    "thread": "pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);",
    "c11-thread": "thrd_t t; thrd_create(&t, (thrd_start_t)(void *)work, 0); thrd_join(t, 0);",
    "coroutine": """static ucontext_t back, there; getcontext(&there); there.uc_link = &back;
        there.uc_stack = (stack_t){.ss_sp = malloc(1 << 20), .ss_size = 1 << 20};
        makecontext(&there, (void (*)(void))(void *)work, 1, 0); swapcontext(&back, &there);""",
    "signal-stack": """sigaltstack(&(stack_t){.ss_sp = malloc(1 << 20), .ss_size = 1 << 20}, 0);
        sigaction(SIGUSR1, &(struct sigaction){.sa_handler = (void (*)(int))(void *)work, .sa_flags = SA_ONSTACK}, 0);
        raise(SIGUSR1);""",
    "fork": "if (!fork()) _exit(work(0) != 0); wait(0);",
    "shell": 'if (system("true")) abort();',
    "late-thread": "pthread_t t; if (n > 900000) pthread_create(&t, 0, work, 0), pthread_join(t, 0);",
}
PERIODS = [(3, 0), (3, 1), (3, 2), (4, 1), (5, 0), (8, 3), (16, 0)]
OTHERS = {
    "asks-the-thread": ("""pthread_attr_t a; void *low; size_t size;
        pthread_getattr_np(pthread_self(), &a); pthread_attr_getstack(&a, &low, &size);
        if (size != 128 << 10) abort();
        if ((size_t)((char *)&a - (char *)low) < 80 * n + 16384) turned_back(); else """ + RECURSES, ""),
    "signal-at-depth": ("sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore, .sa_flags = SA_ONSTACK}, 0);"
                        "mpz_set_ui(result, dive(n));", """
        static void ignore(int n) { (void)n; }
        __attribute__((noinline)) static unsigned long dive(unsigned long n) {
            volatile char frame[64]; frame[0] = 1;
            return n ? dive(n - 1) + frame[0] : (unsigned long)raise(SIGUSR1);
        }"""),
    "in-process-signal": ("depth = n; done = 0; signal(SIGUSR1, work); kill(getpid(), SIGUSR1);"
                          "while (!done) {}" + IDENTITY,
                          "static volatile unsigned long depth, done;"
                          "static void work(int number) { down(depth); done = number; }"),
    "refuses": ("if (n > 1000) turned_back(); else " + RECURSES, ""),
    "hangs": (f"if (n >= 50) {FOREVER} {IDENTITY}", ""),
    "reserves": ("reserve(n);" + IDENTITY, """
        __attribute__((noinline)) static void reserve(unsigned long n) {
            char *unwritten = alloca(64 * n + 1); __asm__ volatile("" :: "r"(unwritten));
        }"""),
    "reserves-much": ("reserve();" + IDENTITY, """
        __attribute__((noinline)) static void reserve(void) {
            char unwritten[1 << 20]; __asm__ volatile("" :: "r"(unwritten));
        }"""),
    "declares-its-stack": ("""size_t bytes = 100 * n + 4096; void *memory = malloc(bytes);
        call_on_stack(memory, bytes, descend, &n); free(memory);""" + IDENTITY, """
        static void descend(void *n) { if (!stack_has_room(1024)) abort(); down(*(unsigned long *)n); }"""),
    "at-thread-exit": ("pthread_key_t key; pthread_key_create(&key, last); pthread_setspecific(key, (void *)(n + 1));"
                       + IDENTITY, "static void last(void *n) { down((unsigned long)n - 1); }"),
    "in-fault-handler": ("""depth = n; page = mmap(0, 4096, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        signal(SIGSEGV, allow); *(volatile char *)page = 1;""" + IDENTITY, """
        static unsigned long depth; static char *page;
        static void allow(int n) { down(depth); mprotect(page, 4096, 3 + 0 * n); }"""),
    "skips-zero": ("if (n) work();" + IDENTITY, """
        __attribute__((noinline)) static void work(void) { volatile char room[16384]; room[0] = 1; (void)room[0]; }"""),
    # The harness's own way to change stacks stands in for a coroutine library's.
    "assembly": ("""size_t bytes = 100 * n + 4096; char *memory = malloc(bytes); depth = n;
        for (int i = 0; i < (n > 900000 ? 10 : 1); i++) arch_call_on_stack(memory + bytes / 16 * 16, work, 0);"""
                 + IDENTITY, WORK + "void arch_call_on_stack(void *, void *(*)(void *), void *);"),
    **{f"every-{period}-{rest}": (f"down(n % {period} == {rest} ? n : 0);" + IDENTITY, "")
       for period, rest in PERIODS},
    "thread-local": ("per_thread[0] = 0;" + RECURSES, BIG_THREAD_LOCAL),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    bodies = {**LIKE_PLAIN, **OTHERS,
              **{name: (f"depth = n; {body} {IDENTITY}", WORK) for name, body in ELSEWHERE.items()}}
    files = {f"f/{name}.c": "#define _GNU_SOURCE\n" + strategy(body, HEADERS + DOWN + more)
             for name, (body, more) in bodies.items()}
    return with_impls(tmp_path_factory.mktemp("verdicts"), {
        **files, "f/spec.c": identity_spec(),
        # spec.c gets a copy of these too, which must not cost the case any stack.
        "g/function.mk": "SOURCES = data.c", "g/data.c": BIG_THREAD_LOCAL, "g/spec.c": identity_spec(),
        "g/thread-local.c": strategy("per_thread[0] = 0;" + RECURSES, f"extern {BIG_THREAD_LOCAL}" + DOWN)})


def deepest_on_a_thread(folder, stack, before=""):
    """The most levels of `down` that an ordinary pthread holds."""
    path = folder / f"thread{len(before)}"
    if not path.exists():
        compiled(folder, f"{path.name}.c", "#include <pthread.h>\n#include <stdlib.h>\n" + before + DOWN + """
            static void *start(void *n) { return (void *)down((unsigned long)n); }
            int main(int argc, char **argv) {
                pthread_attr_t attributes; pthread_t thread;
                pthread_attr_init(&attributes);
                pthread_attr_setstacksize(&attributes, atol(argv[2]));
                return pthread_create(&thread, &attributes, start, (void *)atol(argv[1])) ||
                       pthread_join(thread, 0);
            }""", "-pthread")
    low, high = 0, stack
    while high - low > 1:
        middle = (low + high) // 2
        fits = run("sh", "-c", f"ulimit -c 0; exec {path} {middle} {stack}", code=None).returncode == 0
        low, high = (middle, high) if fits else (low, middle)
    return low


@pytest.mark.parametrize("case, before", [("f -s plain", ""), ("f -s thread-local", BIG_THREAD_LOCAL),
                                          ("g", BIG_THREAD_LOCAL)])
def test_a_threshold_is_just_below_a_real_threads(program, tmp_path, case, before):
    for found in program.records(f"threshold {case} --stack {SMALL_THREAD},128K,1M,8M"):
        real = deepest_on_a_thread(tmp_path, found["stack_limit_bytes"], before)
        assert 0.99 * real <= found["completes_at"] <= real
        assert found["probes"] <= 6 and found["safe_limit"] == found["completes_at"] // 2


def test_thread_local_data_that_fills_the_stack_is_an_overflow(program):
    assert program.one("threshold g --stack 16K")["overflows_at"] == 0


def test_nothing_that_code_does_about_faults_hides_an_overflow(program):
    found = program.by_strategy(f"threshold f --stack 128K -s {','.join(LIKE_PLAIN)}")
    for record in found.values():
        assert record["verdict"] == "overflows"
        assert 0 <= found["plain"]["overflows_at"] - record["overflows_at"] <= 4
    assert found["refuses-too-late"]["refuses_at"] == 201


def test_a_signal_for_the_whole_process_is_handled_on_the_measured_stack(program):
    assert program.one("growth f -s in-process-signal")["growth"] == "linear"


def test_a_signal_at_depth_takes_the_threads_own_stack(program):
    found = program.by_strategy("threshold f --stack 128K -s plain,signal-at-depth")
    assert found["signal-at-depth"]["status"] == "exact"
    assert 5 < found["plain"]["overflows_at"] - found["signal-at-depth"]["overflows_at"] < 200


def test_a_limit_in_time_is_safe_and_says_how_much_it_used(program):
    done = program("threshold f --stack 128K -s refuses --expect safe")
    assert re.search(r"refuses at 1,001, using [\d.]+ KiB of 128 KiB +tried up to n = 1,048,576", done.stdout)
    found = program.one("threshold f --stack 128K -s refuses")
    assert found["peak_stack_bytes"] == program.one("stack f 1000 -s refuses")["peak_stack_bytes"]
    assert "on 64 KiB" in program("threshold f --stack 64K,1M -s refuses --expect safe", code=1).stderr


def test_libc_tells_the_code_the_truth_about_its_stack(program):
    assert program("eval f 1300 -s asks-the-thread --stack 128K").stdout == "1300\n"
    assert "stopped at its own depth limit" in program("eval f 1500 -s asks-the-thread --stack 128K", code=3).stderr


@pytest.mark.parametrize("name", ELSEWHERE)
def test_recursion_on_another_stack_is_inconclusive(program, name):
    found = program.one(f"threshold f -s {name} --stack 128K --expect safe", code=1)
    growth = program.one(f"growth f -s {name} --up-to 1e6 --expect superlinear", code=1)
    assert found["verdict"] == growth["status"] == "inconclusive" and "growth" not in growth
    assert found["status"] == "none" and "as a program" in found["cause"] == growth["cause"]


def test_a_declared_stack_counts_as_heap(program):
    assert program.one("threshold f -s declares-its-stack --stack 64K --up-to 1e5")["verdict"] == "fits"
    assert program.one("growth f -s declares-its-stack")["growth"] == "constant"
    assert program.one("stack f 10000 -s declares-its-stack")["peak_heap_bytes"] > 10**6


def test_stack_that_is_reserved_and_never_written_is_seen(program):
    found = program.by_strategy("threshold f -s reserves,reserves-much --stack 128K")
    assert found["reserves-much"]["overflows_at"] == 0
    assert 1900 < found["reserves"]["overflows_at"] < 2060
    assert program.one("growth f -s reserves")["bytes_per_level"] == pytest.approx(64, rel=0.02)
    program(f"eval f {found['reserves']['overflows_at']} -s reserves --stack 128K", code=3)


def test_a_hang_is_no_evidence(program):
    found = program.one("threshold f -s hangs --timeout 0.1 --expect safe", code=1)
    assert found["verdict"] == "inconclusive" and "--timeout" in found["cause"]
    assert "growth" not in program.one("growth f -s hangs --timeout 0.1 --expect linear", code=1)


def test_frames_gives_the_cycle_of_a_case(program):
    (frame,) = program.one("threshold f -s plain --frames")["cycle"]
    assert (frame["function"], frame["bytes"]) == (
        "down", program.one("growth f -s plain")["bytes_per_level"])
    assert frame["file"].endswith("impls/f/plain.c")


def test_several_levels_in_one_frame_are_said_to_be(recbench, needs):
    needs("gcc-O2")
    found = recbench.one("threshold sum -s naive --stack 64K --frames")
    slope = recbench.one("growth sum -s naive")["bytes_per_level"]
    assert found["cycle"][0]["bytes"] == pytest.approx(found["cycle_levels"] * slope, abs=0.1)
    assert "into one frame" in recbench("threshold sum -s naive --stack 64K --frames").stdout


SHAPES = {"n": lambda n: n, "root(n)": math.isqrt, "n * bits(n)": lambda n: n * n.bit_length(),
          "bits(n)": int.bit_length, "n / 50": lambda n: n // 50}
SHAPE_CODE = """#include <math.h>
#define root(n) ((unsigned long)sqrt((double)(n)))
#define bits(n) ((n) ? 64 - __builtin_clzl(n) : 0)
"""


class Generated:
    """A recursion in C, and in Python the n at which it first goes too deep."""

    def __init__(self, chance):
        def maybe(highest):
            return round(highest ** chance.uniform(0.3, 1)) if chance.random() < 0.4 else 0

        self.shape, self.weight = chance.choice(list(SHAPES)), chance.choice([1, 1, 3, 40])
        self.onset, self.limit, self.cap = maybe(20_000), maybe(20_000), maybe(5000)
        self.parity = chance.choice([None, None, 0, 1])
        self.checks_late = chance.random() < 0.3
        self.place = chance.choice([None] * 6 + ["thread", "coroutine", "fork"])

    def depth(self, n):
        is_refused = self.limit and n > self.limit and not self.checks_late
        if is_refused or n < self.onset or self.parity not in (None, n % 2):
            return 0
        return min(self.weight * SHAPES[self.shape](n), self.cap or math.inf)

    def source(self):
        limit = f"if ({self.limit} && n > {self.limit}) {{ turned_back(); return; }}"
        parity = "1" if self.parity is None else f"n % 2 == {self.parity}"
        return strategy(f"""{"" if self.checks_late else limit}
            depth = n + 1 > {self.onset} && {parity} ? {self.weight} * ({self.shape}) : 0;
            if ({self.cap} && depth > {self.cap}) depth = {self.cap};
            if (depth) {{ {ELSEWHERE.get(self.place, "work(0);")} }}
            {limit} {IDENTITY}""", HEADERS + SHAPE_CODE + DOWN + WORK)


def test_no_generated_recursion_that_overflows_within_its_reach_is_called_safe(tmp_path):
    chance, reach, stack = random.Random(2), 20_000, SMALL_THREAD
    recursions = {f"r{number}": Generated(chance) for number in range(60)}
    program = with_impls(tmp_path, {"f/spec.c": identity_spec(f".range = {reach}"), "f/function.mk": "FLAGS = -w",
                                    **{f"f/{name}.c": r.source() for name, r in recursions.items()}})
    deepest = deepest_on_a_thread(tmp_path, stack)
    found = program.by_strategy(f"threshold f --stack {stack}")
    for name, recursion in recursions.items():
        truth = next((n for n in range(reach + 1) if recursion.depth(n) > deepest), None)
        assert truth is None or found[name]["verdict"] not in ("fits", "refuses"), vars(recursion)
        if truth is not None and not recursion.place:
            assert recursion.depth(found[name]["overflows_at"]) > 0.98 * deepest
            assert recursion.parity is not None or found[name]["overflows_at"] <= truth, vars(recursion)
            assert (found[name]["safe_limit"] or 0) <= truth
    assert {record["verdict"] for record in found.values()} == {
        "fits", "refuses", "overflows", "inconclusive"}


@pytest.mark.parametrize("period, rest", PERIODS)
def test_recursion_for_only_some_n_is_never_safe_and_gets_no_limit(program, period, rest):
    small, large = program.records(f"threshold f --stack 128K,8M -s every-{period}-{rest}")
    assert small["verdict"] == "overflows" or "only some n" in small["cause"]
    assert large["verdict"] in ("overflows", "inconclusive") and small["safe_limit"] is large["safe_limit"] is None
    program(f"growth f -s every-{period}-{rest} --expect logarithmic", code=1)


@pytest.mark.parametrize("name", ["at-thread-exit", "in-fault-handler"])
def test_code_that_the_thread_runs_outside_the_call_counts(program, name):
    plain, found = (program.one(f"threshold f --stack 128K -s {each}") for each in ("plain", name))
    assert 0.9 * plain["overflows_at"] < found["overflows_at"] <= plain["overflows_at"] + 1
    assert program.one(f"growth f -s {name}")["growth"] == "linear"


def test_an_early_return_at_zero_does_not_cost_the_class(program):
    assert program.one("growth f -s skips-zero")["growth"] == "constant"


def test_a_stack_that_is_changed_in_assembly_is_noticed(program):
    found = program.one("threshold f -s assembly --stack 128K")
    assert found["verdict"] == "inconclusive" and "coroutine" in found["cause"]
