"""`explore`, and `stack` for a command with no n. tests/unit/test_explore.c has the search itself."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from language import RECURSIONS, SAMPLES, language
from support import BUILD, PROGRAM_HEADERS, compiled, descendants, draw, eventually, is_running, run, write_files

QUICK = "--stack 128K --up-to 20000"


def functions_by_verdict(records, verdict):
    return {frame["function"] for record in records if record["verdict"] == verdict
            for frame in record["cycle"] or []} & set(RECURSIONS)


def in_shell(command, folder, code):
    return run("sh", "-c", f'PATH="{BUILD}:$PATH"; {command}', cwd=folder, code=code)


@pytest.fixture(scope="module")
def partly_limited(tmp_path_factory):
    return language(tmp_path_factory.mktemp("explore"), ["group", "items"]).parent


@pytest.fixture(scope="module")
def found(recbench, partly_limited):
    return recbench.document(f"explore {QUICK} samples -- ./language", cwd=partly_limited)


def test_each_recursion_is_found_once_with_its_own_verdict(found):
    assert functions_by_verdict(found["results"], "overflows") == {"negate", "block", "total"}
    assert functions_by_verdict(found["results"], "refuses") >= {"group", "items"}
    assert len(found["results"]) <= 9
    assert (found["context"]["samples"], found["context"]["untried"]) == (2, 0)


def test_the_table_has_commands_that_repeat_its_rows_and_crash_plain_runs(recbench, partly_limited, found):
    text = recbench(f"explore {QUICK} --expect safe --save out samples -- ./language",
                    cwd=partly_limited, code=1).stdout
    verdicts = re.findall(r"128 KiB +(\w+ at [\d,]+)", text)
    overflows = [verdict for verdict in verdicts if verdict.startswith("overflows")]
    assert verdicts == sorted(verdicts, key=lambda verdict: verdict[0]) and len(overflows) < len(verdicts)
    for _, command in zip(overflows, re.findall(r"^ *\d+  (recbench .*)", text, re.M), strict=True):
        assert "overflows" in in_shell(command, partly_limited, 1).stdout
    crashes = re.findall(r"^\(ulimit.*", text, re.M)
    assert len(crashes) == len(os.listdir(partly_limited / "out")) == len(overflows)
    assert all(in_shell(command, partly_limited, None).returncode in (139, -11) for command in crashes)
    assert re.search(rf"2 samples in {found['context']['runs']:,} runs. Each safe verdict holds up to n = 20,000.$",
                     text.splitlines()[-1])
    assert all((partly_limited / name).read_text() == sample for name, sample in SAMPLES.items())


def test_a_stripped_program_has_the_same_overflows(recbench, tmp_path, found):
    records = recbench.records(f"explore {QUICK} samples --", language(tmp_path, ["group", "items"], "-s"),
                               cwd=tmp_path)
    assert [(r["shape"], r["verdict"]) for r in records] == [(r["shape"], r["verdict"]) for r in found["results"]]


def test_safe_shapes_pass_unless_the_runs_ran_out(recbench, tmp_path):
    language(tmp_path)
    recbench(f"explore {QUICK} --expect safe --at-least 50 samples -- ./language", cwd=tmp_path)
    done = recbench(f"explore {QUICK} --expect safe --runs 30 samples -- ./language", cwd=tmp_path, code=1)
    assert "were not tried: raise --runs" in done.stdout


def test_a_large_sample_takes_few_runs(recbench, partly_limited, tmp_path):
    (tmp_path / "large").write_text("".join(f"({i} + begin ~{i} end) + " for i in range(5000)) + "1")
    document = recbench.document("explore --stack 1M --up-to 100000 --bounded items", tmp_path / "large", "--",
                                 partly_limited / "language")
    assert functions_by_verdict(document["results"], "overflows") == {"negate", "block", "total"}
    assert document["context"]["runs"] < 3000
    assert all(len("".join(record["shape"].values())) < 100 for record in document["results"])


def test_a_file_that_crashes_is_reduced_to_its_shape(recbench, partly_limited, tmp_path):
    (tmp_path / "crash").write_text("(7) + " + "begin " * 30000 + "1" + " end" * 30000)
    record = recbench.one(f"explore {QUICK}", tmp_path / "crash", "--", partly_limited / "language")
    assert record["shape"]["open"].strip() == "begin" and functions_by_verdict([record], "overflows") == {"block"}


COUNTS_DOWN = PROGRAM_HEADERS + """
    __attribute__((noinline)) static long down(long n) { volatile long left = n; return n ? down(n - 1) + left : 0; }
    int main(void) { long n; return scanf("%ld", &n) != 1 || getchar() != '\\n' || down(n) < 0; }"""


def test_a_crash_that_no_repetition_makes_is_still_a_record(recbench, tmp_path):
    path = compiled(write_files(tmp_path, {"crash": "9000000\n"}), "down.c", COUNTS_DOWN)
    done = recbench("explore --expect safe crash --", path, cwd=tmp_path, code=1)
    assert re.search(r"(?s)crash .*overflows as it is.*One level.* down ", done.stdout)
    (tmp_path / "results.json").write_text(recbench("explore --json crash --", path, cwd=tmp_path).stdout)
    (record,) = json.loads(recbench("convert results.json", cwd=tmp_path).stdout)["results"]
    assert (record["shape"], record["sample"], record["verdict"]) == (None, "crash", "overflows")
    draw(tmp_path)


LETTERS = PROGRAM_HEADERS + r"""
    __attribute__((noinline)) static int text(void) {
        volatile int c = getchar();
        while (c != '"' && c != '\\' && c != EOF) c = getchar();
        return c == '\\' ? getchar() && text() && c : c == '"';
    }
    __attribute__((noinline)) static int list(int first) {
        volatile int c = first;
        return c == 'l' ? list(getchar()) && getchar() == 'e' && c : c == 'i' && getchar() == '"' && text();
    }
    int main(void) { return !list(getchar()) || getchar() != EOF; }"""


@pytest.mark.parametrize("sample, opens", [('li"' + "words " * 9 + '\\n"e', {"l", "\\\\n"}),
                                           ("l" * 9000 + 'i""' + "e" * 9000, {"l"})])
def test_recursion_inside_a_word_or_a_string_is_found(recbench, tmp_path, sample, opens):
    path = compiled(write_files(tmp_path, {"sample": sample}), "letters.c", LETTERS)
    records = recbench.records(f"explore {QUICK} sample --", path, cwd=tmp_path)
    assert {record["shape"]["open"] for record in records if record["verdict"] == "overflows"} == opens


def test_a_command_with_no_n_is_run_once(recbench, tmp_path):
    compiled(tmp_path, "down.c", COUNTS_DOWN)
    line = "stack -- sh -c"
    assert recbench.one(line, "echo once >>log; echo 5000 | ./down", cwd=tmp_path)["peak_stack_bytes"] > 80000
    assert (tmp_path / "log").read_text() == "once\n"
    record = recbench.one(line, "echo 9000000 | ./down", cwd=tmp_path)
    assert (record["status"], record["cycle"][0]["function"]) == ("stack-overflow", "down")
    assert "One level" in recbench("stack -- ./down", cwd=tmp_path, stdin=None, input="9000000\n").stdout
    assert "needs FUNCTION N" in recbench("stack -- echo {n}", code=2).stderr


def test_a_binary_formats_bytes_stay_text(recbench, tmp_path):
    path = compiled(tmp_path, "tags.c", PROGRAM_HEADERS + """
        __attribute__((noinline)) static int item(void) {
            volatile int tag = getchar();
            return tag == 0x1b ? getchar() == '\\'' && item() && tag : tag == 0;
        }
        int main(void) { return !item() || getchar() != EOF; }""")
    (tmp_path / "sample").write_bytes(b"\x1b'\0")
    text = recbench(f"explore {QUICK} sample --", path, cwd=tmp_path).stdout
    assert "\x1b" not in text and "\\x1B" in text
    assert "overflows at" in in_shell(re.search(r"recbench .*", text)[0], tmp_path, 0).stdout


def test_a_python_programs_recursion_is_its_runtimes_overflow(recbench, tmp_path):
    write_files(tmp_path, {"sample": "!1", "parse.py": """import sys
def negation(text, at):
    return not negation(text, at + 1) if text[at:at + 1] == "!" else text[at:] == "1" or sys.exit("bad")
negation(sys.stdin.read(), 0)"""})
    record = recbench.one("explore sample --", os.path.realpath(sys.executable), "-S", "parse.py", cwd=tmp_path)
    assert (record["shape"]["open"], record["runtime"], record["cycle"][0]["function"]) == ("!", "Python", "negation")


@pytest.mark.parametrize("line, words", [
    ("-- cat", "explore needs SAMPLE"), ("good", "needs a program"), ("good -- echo {n}", "no {n}"),
    ("absent -- cat", "absent: No such file"), ("empty -- cat", "it is empty"), ("none -- cat", "no sample in none"),
    ("huge -- cat", "16 MiB"), ("good -- true", "never read its input"), ("good -- ./absent", "cannot run"),
    ("good -- grep -q x", "no sample is left"), ("--open ( good -- cat", "does not take --open"),
])
def test_bad_input_is_named(recbench, tmp_path, line, words):
    write_files(tmp_path, {"good": "1", "empty": "", "none/.hidden": "1", "huge": ""})
    os.truncate(tmp_path / "huge", 2**30)
    assert words in recbench(f"explore {line}", cwd=tmp_path, code=2).stderr


def test_no_shape_passes_only_if_damage_is_noticed(recbench, tmp_path):
    write_files(tmp_path, {"good": "ab\n", "bad": "x\n", "empty": "", "worse": "y\n"})
    done = recbench("explore --expect safe good -- cat", cwd=tmp_path, code=1)
    assert "No shape was found" in done.stdout and "accepts anything" in done.stderr
    done = recbench("explore --expect safe good bad empty worse -- grep -qx ab", cwd=tmp_path)
    assert "No shape was found, from the constructs of 1 sample" in done.stdout
    assert re.findall("skipped.*", done.stderr) == ["skipped 3 of 4 samples, such as bad: it exits with 1"]


def test_a_sample_that_crashes_or_takes_too_much_stack_fails(recbench, tmp_path):
    write_files(tmp_path, {"good": "ab\n", "bad": "x\n"})
    path = compiled(tmp_path, "picky.c", PROGRAM_HEADERS + """
        int main(void) { int c = getchar(); if (c == 'x') abort(); return c != 'a' || getchar() != 'b'; }""")
    for samples in "good bad", "bad":
        assert re.search("bad.*crashed.*SIGABRT", recbench(f"explore {samples} --", path, cwd=tmp_path, code=1).stdout)
    assert "a sample takes" in recbench("explore --max-stack 100B good --", path, cwd=tmp_path, code=1).stderr


# An iterative parser. Brackets nest 50 deep, a number has at most 20 digits, and `-` may not be doubled.
ITERATIVE = PROGRAM_HEADERS + r"""
    static void stop(const char *why) { fputs(why, stderr); exit(1); }
    int main(void) {
        int c = getchar(), depth = 0, digits = 0;
        for (; c == '['; c = getchar()) if (++depth > 50) stop("too deep");
        if (c == '-') c = getchar();
        for (; c == '1'; c = getchar()) if (++digits > 20) stop("too long");
        for (; c == ']'; c = getchar()) depth--;
        return depth || !digits || c != EOF;
    }"""


@pytest.mark.parametrize("options", [[], ["--refusal", "too deep"]])
def test_only_the_refusal_of_nested_input_is_a_depth_limit(recbench, tmp_path, options):
    path = compiled(write_files(tmp_path, {"sample": "[-1]"}), "iterative.c", ITERATIVE)
    record = recbench.one(f"explore {QUICK} --expect safe --at-least 40 sample", *options, "--", path, cwd=tmp_path)
    assert (record["shape"]["open"], record["refuses_at"]) == ("[", 51)


def test_safe_shapes_with_one_cycle_and_one_limit_share_a_row(recbench, tmp_path):
    path = compiled(write_files(tmp_path, {"samples/a": "[1]", "samples/b": "(1)"}), "pairs.c", PROGRAM_HEADERS + """
        __attribute__((noinline)) static int value(int depth) {
            volatile char c[200] = {getchar()};
            if (depth > 100) exit(1);
            if (c[0] == '(') return value(depth + 1) && getchar() == ')';
            return c[0] == '[' ? value(depth + 1) && getchar() == ']' : c[0] == '1';
        }
        int main(void) { return !value(0) || getchar() != EOF; }""", "-O0")
    line = f"explore {QUICK} --save-baseline depth.json samples --"
    text = recbench(line, path, cwd=tmp_path).stdout
    shapes = len(json.loads((tmp_path / "depth.json").read_text())["results"])
    assert shapes > 1 and re.findall(r"refuses at 101.* (\d+) other shape", text) == [str(shapes - 1)]
    assert "recbench threshold" not in text


def test_an_interrupt_leaves_nothing_behind(recbench, tmp_path):
    write_files(tmp_path, {"sample": "(1)", "temporary/.keep": ""})
    started = recbench.start("explore --writes . sample -- sh -c",
                             "[ $(cat | wc -c) = 3 ] || { touch stuck; sleep 100; }",
                             cwd=tmp_path, env={"TMPDIR": str(tmp_path / "temporary")}, stderr=subprocess.DEVNULL)
    assert eventually((tmp_path / "stuck").exists)
    children = descendants(started.pid)
    started.send_signal(signal.SIGINT)
    assert started.wait() == -signal.SIGINT
    assert eventually(lambda: not any(map(is_running, children))) and os.listdir(tmp_path / "temporary") == [".keep"]


def test_the_report_leads_with_the_overflows_and_calls_no_program_safe(found, tmp_path):
    def report(records):
        (tmp_path / "results.json").write_text(json.dumps({**found, "results": records}))
        summary = draw(tmp_path).stdout
        return (tmp_path / "report.md").read_text() + summary

    records = [{**r, "shape": {**r["shape"], "close": "<script>"}} for r in found["results"]]
    rows = re.findall(r"^\|.*?\| (overflows|refuses) at .*", report(records), re.M)
    assert rows[:len(records)] == sorted(record["verdict"] for record in records)
    assert "<script>" not in (tmp_path / "report.html").read_text().partition("<body")[2]
    text = report([record for record in records if record["verdict"] == "refuses"])
    assert "Yes" not in text and found["context"]["coverage"] in text and "group" in text
