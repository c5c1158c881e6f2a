"""The stacks that a program has besides its main one: threads, coroutines and signal stacks."""

import json
import os
import re

import pytest

from support import COMPILER, DOWN, FORBIDS, PROGRAM_HEADERS, ROOT, compiled, draw, run, small


def test_frames_that_step_over_a_threads_guard_overflow(recbench, tmp_path):
    path = small(tmp_path, """if (n > 200) return 1;
        pthread_t thread; pthread_attr_t own; pthread_attr_init(&own);
        char *memory = mmap(0, 8 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mprotect(memory + (7 << 20) - 4096 * 3, 4096, 0);
        pthread_attr_setstack(&own, memory + (7 << 20) - 4096 * 2, 1 << 20);
        pthread_create(&thread, &own, leap, (void *)n); return pthread_join(thread, 0);""",
                 "-pthread", "-fno-stack-clash-protection", before="""
        __attribute__((noinline)) static void *leap(void *n) {
            char room[65536]; __asm__ volatile("" :: "r"(room) : "memory");
            if (n) leap((char *)n - 1);
            __asm__ volatile("" :: "r"(room) : "memory"); return 0;
        }""")
    found = recbench.one("threshold --", path, "{n}")
    assert found["verdict"] == "overflows" and found["overflows_at"] <= 17


def on_a_thread(folder, work, before="", compiler=COMPILER):
    """A program that does that work on an ordinary thread of 128 KiB."""
    return compiled(folder, "threaded.c", f"""{PROGRAM_HEADERS}{DOWN}{before}
        static void *start(void *number) {{ unsigned long n = (unsigned long)number; {work} return 0; }}
        int main(int argc, char **argv) {{
            pthread_t thread; pthread_attr_t own; pthread_attr_init(&own);
            pthread_attr_setstacksize(&own, 128 << 10);
            if (argc > 2) down(atol(argv[2]));
            return pthread_create(&thread, &own, start, (void *)atol(argv[1])) || pthread_join(thread, 0);
        }}""", "-pthread", "-fno-stack-clash-protection", compiler=compiler)


@pytest.mark.parametrize("compiler", [COMPILER, "musl-gcc"])
@pytest.mark.parametrize("frame, first_overflow", [(70_000, 2), (200_000, 1), (3_000_000, 1)])
def test_no_frame_steps_over_the_guard_of_an_ordinary_thread(recbench, tmp_path, compiler, frame, first_overflow):
    path = on_a_thread(tmp_path, "char *volatile below = calloc(1, 4 << 20); (void)below; leap(n > 10 ? 10 : n);",
                       f"""__attribute__((noinline)) static void leap(unsigned long n) {{
            char room[{frame}]; room[0] = 1; __asm__ volatile("" :: "r"(room) : "memory");
            if (n > 1) leap(n - 1);
            __asm__ volatile("" :: "r"(room) : "memory");
        }}""", compiler)
    assert recbench.one("threshold --", path, "{n}")["overflows_at"] == first_overflow


def test_a_guard_that_is_asked_for_with_madvise_is_seen(recbench, tmp_path):
    """As glibc 2.42 makes one, where the kernel lets it."""
    path = small(tmp_path, """pthread_t thread; pthread_attr_t own; pthread_attr_init(&own);
        char *memory = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
        if (madvise(memory, getpagesize(), 102)) mprotect(memory, getpagesize(), PROT_NONE);
        pthread_attr_setstack(&own, memory, 1 << 20);
        return pthread_create(&thread, &own, (void *(*)(void *))down, (void *)n) || pthread_join(thread, 0);""")
    found = recbench.one("threshold --", path, "{n}")
    assert (found["status"], found["verdict"]) == ("exact", "overflows")


def test_a_thread_is_judged_by_its_own_stack(recbench, tmp_path):
    path = on_a_thread(tmp_path, "down(n < 100 ? n : 100);")
    assert re.search(r"of a thread's 12\d KiB", recbench("threshold --expect safe --", path, "{n}").stdout)
    # It overflows from about 1,600 to 1,999 only. A deeper main stack must not hide that either.
    path = on_a_thread(tmp_path, "if (n < 2000) down(n);")
    for main_depth in [], ["10000"]:
        recbench("threshold --expect safe --", path, "{n}", *main_depth, code=1)
        recbench("threshold --at-least 5000 --", path, "{n}", *main_depth, code=1)


def test_a_coroutine_is_measured_if_its_stack_has_a_guard(recbench, tmp_path):
    def verdict(guard):
        path = small(tmp_path, f"""if (n > 300) return 1;
            static ucontext_t back, there; getcontext(&there); there.uc_link = &back;
            char *memory = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); {guard}
            there.uc_stack = (stack_t){{.ss_sp = memory, .ss_size = 1 << 20}};
            makecontext(&there, (void (*)(void))down, 1, n); return swapcontext(&back, &there);""",
                     before="#include <ucontext.h>")
        return recbench.one("threshold --", path, "{n}")

    guarded = verdict("mprotect(memory, 4096, 0);")
    assert guarded["verdict"] == "refuses" and guarded["peak_stack_bytes"] > 300 * 64
    unguarded = verdict("mprotect(memory, 4096, PROT_READ);")
    assert unguarded["verdict"] == "inconclusive" and "no guard" in unguarded["cause"]
    assert "no guard" in recbench("threshold --at-least 300 --", tmp_path / "small", "{n}", code=1).stderr


CARVED = {
    "signal stack": """sigaltstack(&(stack_t){.ss_sp = block + (1 << 19), .ss_size = 65536}, 0);
        sigaction(SIGUSR1, &(struct sigaction){.sa_handler = (void (*)(int))work, .sa_flags = SA_ONSTACK}, 0);
        raise(SIGUSR1);""",
    "thread": """pthread_t thread; pthread_attr_t own; pthread_attr_init(&own);
        pthread_attr_setstack(&own, block + (1 << 19), 131072);
        pthread_create(&thread, &own, (void *(*)(void *))work, 0); pthread_join(thread, 0);""",
    "local array": """static ucontext_t back, there; getcontext(&there); there.uc_link = &back;
        struct { char data[200000], stack[16384]; } local;
        there.uc_stack = (stack_t){.ss_sp = local.stack, .ss_size = sizeof local.stack};
        makecontext(&there, work, 0); swapcontext(&back, &there);""",
}


@pytest.mark.parametrize("kind", CARVED)
def test_a_stack_that_is_cut_from_a_guarded_block_has_no_guard(recbench, tmp_path, kind):
    def verdict(limit):
        path = small(tmp_path, f"""if (n > {limit}) return 1;
            char *block = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            mprotect(block, getpagesize(), 0); depth = n; {CARVED[kind]}""",
                     before="#include <ucontext.h>\nstatic long depth; static void work(void) { down(depth); }")
        return recbench.one("threshold --", path, "{n}")

    limited = verdict(2000)
    assert limited["verdict"] == "inconclusive" and "no guard" in limited["cause"]
    assert verdict(10**9)["safe_limit"] is None


def test_the_table_and_the_report_give_the_same_warnings(recbench, tmp_path):
    line = ["threshold --up-to 500 --", on_a_thread(tmp_path, "down(n);"), "{n}"]
    document = recbench.document(*line)
    (tmp_path / "results.json").write_text(json.dumps(document))
    draw(tmp_path)
    thread, growing = document["results"][0]["warnings"]
    assert "on a thread with room for 12" in thread and growing == "its stack is still growing, by 80 B per level"
    for text in recbench(*line).stdout, (tmp_path / "report.md").read_text():
        assert thread in text and growing in text


@pytest.mark.parametrize("stack, verdict", [("", "refuses"), (CARVED["thread"].split(";")[3] + ";", "inconclusive")])
def test_a_thread_that_clone_starts_gets_the_same_care(recbench, tmp_path, stack, verdict):
    source = f"""{PROGRAM_HEADERS}{DOWN} int main(int argc, char **argv) {{
        long n = atol(argv[1]); if (n > 300) return 1;
        char *block = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); mprotect(block, getpagesize(), 0);
        pthread_t thread; pthread_attr_t own; pthread_attr_init(&own); {stack}
        return pthread_create(&thread, &own, (void *(*)(void *))down, (void *)n) || pthread_join(thread, 0); }}"""
    musl = compiled(tmp_path, "musl.c", source, "-static", compiler="musl-gcc")
    assert recbench.one("threshold --", musl, "{n}")["verdict"] == verdict
    # As under Docker's default profile, where glibc falls back to clone.
    jail = compiled(tmp_path, "jail.c", FORBIDS.replace("EPERM", "ENOSYS"), "-DCALL=SYS_clone3")
    done = run(jail, *recbench.command("threshold --", compiled(tmp_path, "glibc.c", source, "-pthread"), "{n}"))
    assert verdict in done.stdout


def test_a_coroutine_is_watched_after_any_number_of_switches(recbench, tmp_path):
    path = small(tmp_path, """depth = n; getcontext(&there);
        char *memory = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); mprotect(memory, 4096, 0);
        there.uc_stack = (stack_t){.ss_sp = memory + 4096, .ss_size = (1 << 20) - 4096}; makecontext(&there, work, 0);
        for (int i = 0; i <= 300; i++) swapcontext(&back, &there);
        return munmap(memory, 1 << 20);""", before="""#include <ucontext.h>
        static ucontext_t back, there; static long depth;
        static void work(void) {
            for (int i = 0; i < 300; i++) swapcontext(&there, &back);
            down(depth); swapcontext(&there, &back); }""")
    assert recbench.one("growth --up-to 1000 --", path, "{n}")["growth"] == "linear"


GUARDED = "mmap(0, SIZE, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); mprotect(memory, getpagesize(), 0);"


@pytest.mark.parametrize("memory, used, end, verdict", [
    ("malloc(SIZE);", "SIZE", "", "inconclusive"),
    ("malloc(SIZE);", "SIZE", "free(memory);", "inconclusive"),
    ("sbrk(SIZE);", "SIZE", "sbrk(-SIZE);", "inconclusive"),
    (GUARDED, "SIZE / 2", "", "inconclusive"),
    (GUARDED + "memory[8192] = 1;", "SIZE", "", "inconclusive"),
    (GUARDED, "SIZE", "munmap(memory, SIZE);", "refuses"),
], ids=["heap", "freed", "trimmed", "carved", "shared", "guarded"])
def test_recursion_on_a_stack_that_was_switched_in_assembly(recbench, tmp_path, memory, used, end, verdict):
    path = small(tmp_path, f"""if (n > 1000) return 1; char *memory = {memory}
        arch_call_on_stack(memory + {used}, down, n); {end} return 0;""", "-DSIZE=(1 << 18)", f"-I{ROOT}/harness",
                 ROOT / "harness/benchmark/worker/switch.c", "-D_GNU_SOURCE",
                 before="void arch_call_on_stack(void *, void *, long);")
    found = recbench.one("threshold --", path, "{n}")
    assert found["verdict"] == verdict and ("no guard" in found["cause"] or found["peak_stack_bytes"] > 64_000)
    assert recbench.one("growth --up-to 900 --", path, "{n}").get("growth") == (
        "linear" if verdict == "refuses" else None)


def test_the_scan_goes_on_above_a_stack_of_odd_length(recbench, tmp_path):
    """The lower stack has a guard. The upper one lies directly on top of it, and so has none."""
    path = small(tmp_path, """if (n > 1000) return 1;
        int flags = MAP_PRIVATE | MAP_ANONYMOUS;
        char *guard = mmap(0, 3 * SIZE, PROT_NONE, flags, -1, 0);
        char *lower = mmap(guard + SIZE, SIZE - 1, PROT_READ | PROT_WRITE, flags | MAP_FIXED, -1, 0);
        char *upper = mmap(lower + SIZE, SIZE, PROT_READ | PROT_WRITE, flags | MAP_FIXED, -1, 0);
        arch_call_on_stack(lower + SIZE - 16, down, n);
        arch_call_on_stack(upper + SIZE, down, n);
        return 0;""", "-DSIZE=(1 << 18)", f"-I{ROOT}/harness", ROOT / "harness/benchmark/worker/switch.c",
                 "-D_GNU_SOURCE", before="void arch_call_on_stack(void *, void *, long);")
    found = recbench.one("threshold --", path, "{n}")
    assert found["verdict"] == "inconclusive" and "no guard" in found["cause"]


def test_a_table_of_function_pointers_is_no_recursion(recbench, tmp_path):
    path = small(tmp_path, """struct { void *function; long more[3]; } *volatile table = calloc(n, sizeof *table);
        for (unsigned long i = 0; i < n; i++) table[i].function = after; return 0;""", "-O0",
                 before="void stop(void) { abort(); } void after(void) {}")
    assert recbench.one("threshold --up-to 999 --", path, "{n}")["verdict"] == "fits"


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="elsewhere a return address has no fixed place in a frame")
def test_copies_of_one_stale_return_address_are_no_recursion(recbench, tmp_path):
    path = small(tmp_path, """struct { void *stale; long more[49]; } *volatile table = calloc(100, sizeof *table);
        void *address = whence(); for (int i = 0; i < 100; i++) table[i].stale = address; return n > 1e9;""",
                 before="__attribute__((noinline)) static void *whence(void) { return __builtin_return_address(0); }")
    assert recbench.one("threshold --", path, "{n}")["verdict"] == "fits"
