"""`explore` shows each overflow when it finds it, and lists them if it is interrupted."""

import os
import signal
import subprocess

import pytest

from support import BUILD, DOWN, PROGRAM_HEADERS, compiled, run, write_files

# It sleeps on exactly 777 levels. Only --at-least asks for that n, so the exploration cannot end.
STALLS = PROGRAM_HEADERS + DOWN + r"""
    __attribute__((noinline)) static int negate(int depth) {
        volatile int c = getchar_unlocked();
        if (c == '#') return down(1000000) > 0;
        if (c != '!' && depth == 777) sleep(100);
        return c == '!' ? negate(depth + 1) && c : c == '1';
    }
    int main(void) { return !negate(0) || getchar() != EOF; }"""


@pytest.mark.parametrize("number, is_json", [(signal.SIGINT, False), (signal.SIGTERM, True)])
def test_an_interruption_lists_what_was_found_and_stores_nothing(recbench, tmp_path, number, is_json):
    compiled(write_files(tmp_path, {"samples/deep": "#", "samples/negation": "!1"}), "stalls.c", STALLS)
    options = "--stack 128K --at-least 777 --save-baseline depth.json --save out" + (" --json" if is_json else "")
    with recbench.start(f"explore {options} samples -- ./stalls", cwd=tmp_path, text=True,
                        stdout=subprocess.PIPE, stderr=subprocess.PIPE) as started:
        announced = (line.partition("found an overflow: ")[2] for line in started.stderr if "found an overflow" in line)
        assert [next(announced), next(announced)] == ["<samples/deep>\n", "'!'\n"]
        started.send_signal(number)
        output, errors = started.stdout.read(), started.stderr.read()
    assert started.returncode == -number
    assert not (tmp_path / "depth.json").exists() and os.listdir(tmp_path / "out") == []
    assert (output == "") == is_json

    heading, of_sample, of_shape = (errors if is_json else output).splitlines()[-3:]
    assert "partial" in heading and "2 overflows were found" in heading
    assert run("sh", "-c", of_sample, cwd=tmp_path, code=None).returncode in (139, -signal.SIGSEGV)
    repeat = of_shape.replace("--at-least 777", "")
    assert "overflows at" in run("sh", "-c", f'PATH="{BUILD}:$PATH"; {repeat}', cwd=tmp_path).stdout


def test_an_overflow_beyond_up_to_is_not_announced(recbench, tmp_path):
    compiled(write_files(tmp_path, {"sample": "!1"}), "stalls.c", STALLS.replace("sleep(100)", "sleep(0)"))
    explore = "explore --stack 128K --bounded '*' sample --up-to"
    assert "found an overflow" not in recbench(explore, 100, "--", "./stalls", cwd=tmp_path).stderr
    assert "found an overflow: '!'" in recbench(explore, 100000, "--", "./stalls", cwd=tmp_path).stderr
