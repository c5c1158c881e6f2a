"""Runs the recbench commands that a page shows.

In a console block, `$ recbench` is followed by its output, in which a line of `...` stands for
any lines, and then by `$ echo $?` and the exit code if that is not 0. In a sh block there is no
output to check. Measured figures are compared only under the toolchain of the committed baseline.
"""

import json
import re

import pytest

from support import ROOT, run

TOOLCHAIN = ("architecture", "libc", "gmp", "harness_compiler")


def commands_in(page):
    for kind, block in re.findall(r"^```(console|sh)\n(.*?)^```", page.read_text(), re.S | re.M):
        if kind == "sh":
            yield from ((line, None, 0)
                        for line in re.findall(r"^(?:build/)?recbench.*", block, re.M))
            continue
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        for (line, output), (following, code) in zip(steps, steps[1:] + [("", "")]):
            if re.match(r"(build/)?recbench", line):
                yield line, output, int(code) if following == "echo $?" else 0


def words(text, figures):
    if not figures:
        text = re.sub(r"-?\b\d[\d,.]*( [nµm]?s\b)?", "#", text)
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


def check_transcripts(page, program, folder):
    here = program.document("list")["context"]
    usual = json.loads((ROOT / "results/baseline.json").read_text())["context"]
    if not {"gcc-O0", "gcc-O2"} <= {build["name"] for build in here["builds"]}:
        pytest.skip("the manual shows gcc's builds")
    same_tools = all(here[field] == usual[field] for field in TOOLCHAIN) and all(
        build in usual["builds"] for build in here["builds"])
    (folder / "build").symlink_to(program.path.parent)
    (folder / "results").symlink_to(ROOT / "results")
    count = 0
    for count, (line, output, code) in enumerate(commands_in(page), 1):
        if "clang" in line + (output or "") and here["absent_builds"]:
            continue
        done = run("bash", "-c", f'PATH="$PWD/build:$PATH:{ROOT}/scripts"; exec 2>&1; {line}',
                   cwd=folder, code=code)
        # Which tail calls survive, and so the words too, may differ under another compiler.
        if output is not None and (same_tools or " growth " not in line):
            figures = " time " not in line and (same_tools or " eval " in line)
            parts = words(output, figures).split("...\n")
            assert re.fullmatch("(.*\n)*".join(map(re.escape, parts)),
                                words(done.stdout, figures)), f"{line}\n{done.stdout}"
    return count
