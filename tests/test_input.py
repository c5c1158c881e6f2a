"""The command line as people type it, and output as they consume it."""

import os
import pty
import signal
import subprocess

import pytest

from support import ENVIRONMENT, O2

COMMANDS = "list eval stack growth threshold time trace bench compare convert".split()


@pytest.mark.parametrize("n", ["10_000", "10,000", "1e4", "10k", "10K", " 10000 "])
def test_forms_of_n(recbench, n):
    assert recbench("eval sum", n).stdout == "50005000\n"


@pytest.mark.parametrize("size, expected", [
    ("64K", 65536), ("64k", 65536), ("64KiB", 65536), ("8MB", 8 << 20), ("65000", 65536)])
def test_forms_of_size(recbench, size, expected):
    assert recbench.one(f"threshold sum -s naive --stack {size}")["stack_limit_bytes"] == expected


def test_a_list_of_stacks_in_any_order(recbench):
    records = recbench.records("threshold sum -s naive --stack", "1M, 64k,65536")
    assert [record["stack_limit_bytes"] for record in records] == [65536, 2**20]
    assert recbench.records("threshold sum -s naive --stack 1M --stack 64K") == records
    assert recbench.one("threshold sum -s naive --stack 65,536") == records[0]


def test_names_in_any_case_and_options_anywhere(recbench):
    build = O2.upper().replace("-", "_")
    record = recbench.one(f"-s Explicit_Stack EVAL Sum_Squares --build={build} 3")
    assert (record["strategy"], record["build"], record["value"]) == ("explicit-stack", O2, "14")
    assert set(recbench.by_strategy("stack sum 3 3 -s naive -s loop,naive")) == {"naive", "loop"}


@pytest.mark.parametrize("words, causes", [
    (["eval", "fob", "3"], ["did you mean 'fib'", "sum, fib, factorial"]),
    (["eval", "fib", "3", "-s", "trampolin"], ["did you mean 'trampoline'", "naive-linear"]),
    (["eval", "sum", "3", "-s", "naive-linear"], ["unknown strategy", "explicit-stack"]),
    (["eval", "fib", "3", "-b", "icc"], ["unknown build", O2]),
    (["evil"], ["did you mean 'eval'"]),
    (["eval", "fib", "3", "--stak", "1M"], ["did you mean '--stack'"]),
    (["eval", "fib", "-5"], ["'-5' is negative"]),
    (["eval", "fib", "-15"], ["'-15' is negative"]),
    (["eval", "fib", ""], ["empty"]),
    (["eval", "fib", "te\nn"], ["not a number"]),
    (["eval", "fib", "1,5"], ["comma"]),
    (["eval", "fib", "1.5"], ["whole number"]),
    (["eval", "sum", "9" * 30], ["too large"]),
    (["eval", "factorial", str(2**50 + 1)], ["too large", "--memory"]),
    (["eval", "fib", "1e8", "--memory", "1M"], ["too large", "--memory (1 MiB)"]),
    (["stack", "sum", "3", "x"], ["'x' is not a number"]),
    (["eval", "fib"], ["needs FUNCTION N"]),
    (["eval", "fib", "3", "4"], ["unexpected '4'"]),
    (["eval", "fib", "3", "-s"], ["needs a value"]),
    (["eval", "fib", "3", "-s", ""], ["no strategy"]),
    (["eval", "fib", "3", "-s", "naive,loop"], ["one case"]),
    (["eval", "fib", "3", "--quick"], ["does not take --quick"]),
    (["eval", "fib", "3", "--stack", "0"], ["zero"]),
    (["eval", "fib", "3", "--timeout", "soon"], ["--timeout", "not a number"]),
    (["growth", "fib", "--expect", "flat"], ["constant, logarithmic, sublinear, linear"]),
    (["threshold", "fib", "--expect", "fits"], ["safe"]),
    (["growth", "fib", "--stack", "64K,1M"], ["one --stack"]),
    (["threshold", "fib", "--stack", "64K,1X"], ["'1X'", "not a size"]),
    (["threshold", "fib", "--stack", "1,5M"], ["needs its unit"]),
    (["threshold", "fib", "--open", "("], ["after --"]),
    (["eval", "fib", "3", "--impls", "/nowhere"], ["/nowhere", "No such file"]),
    (["trace", "fib", "3", "--limit", "1M"], ["10,000"]),
])
def test_bad_input_gets_one_line_with_the_cause(recbench, words, causes):
    done = recbench("", *words, code=2)
    assert done.stdout == "" and done.stderr.count("\n") == 1
    assert [cause for cause in causes if cause not in done.stderr] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example_that_runs(recbench, command, tmp_path):
    example = recbench(f"{command} --help").stdout.split("Example:\n  recbench ")[1]
    assert example.startswith(command) and command in recbench("--help").stdout
    if command not in ("compare", "convert"):
        assert recbench(example, cwd=tmp_path).stdout


def test_version(recbench, catalog):
    assert recbench("--version").stdout == f"recbench {catalog['recbench']}\n"


def test_a_closed_pipe_ends_it_quietly(recbench):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([recbench.path, "eval", "fib", "100000"], stdout=writer,
                          stderr=subprocess.PIPE, restore_signals=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


def test_closed_standard_streams_do_no_harm(recbench):
    done = subprocess.run(["sh", "-c", '"$0" eval sum 4 <&- 2>&-', recbench.path],
                          capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"10\n")


def test_output_that_cannot_be_written_is_an_error(recbench):
    with open("/dev/full", "w") as full:
        done = subprocess.run([recbench.path, "eval", "sum", "3"], stdout=full,
                              stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"No space left" in done.stderr


def test_colour_follows_the_terminal_and_no_color(recbench):
    def on_terminal(no_color):
        ours, theirs = pty.openpty()
        subprocess.run([recbench.path, "growth", "sum", "-s", "loop"], stdout=theirs, check=True,
                       env={**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": no_color})
        shown = os.read(ours, 4096)
        os.close(ours)
        os.close(theirs)
        return shown

    assert b"\033[" in on_terminal("") and b"\033[" not in on_terminal("1")
    assert "\033[" not in recbench("growth sum -s loop").stdout
