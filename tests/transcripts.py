"""Runs the commands that a page shows.

In a console block, each `$` line is followed by its output, in which a line of `...` stands for any
lines, and then by `$ echo $?` and the exit code if that is not 0. In a sh block only the recbench
lines are run, and there is no output to check. A diff block is applied to the file that the
paragraph before it names, and a block after "Save this as" is saved.
"""

import json
import re
import warnings
from dataclasses import dataclass
from typing import Optional

from support import BUILD, REFERENCE, ROOT, Recbench, run, write_files

TOOLCHAIN = ("architecture", "libc", "gmp", "harness_compiler")


@dataclass
class Command:
    line: str
    output: Optional[str] = None
    code: int = 0

    def run(self, folder):
        path = f"{folder}/build:{ROOT}/scripts"
        done = run("bash", "-c", f'PATH="{path}:$PATH"; exec 2>&1; {self.line}', cwd=folder, code=self.code,
                   env={"XDG_CACHE_HOME": str(folder / "cache"), "RECBENCH": str(BUILD / "recbench")})
        # These lines come only when the machine is slow enough.
        return re.sub(r"(?m)^(\[ *[\d.]+ s\] |recbench: the machine was busy).*\n", "",
                      done.stdout.replace(f"{folder}/", ""))


@dataclass
class Patch:
    file: str
    diff: str

    def run(self, folder):
        text = (folder / self.file).read_text()
        for hunk in self.diff.split("@@\n"):
            old, new = ("".join(line[1:] + "\n" for line in hunk.splitlines() if line[:1] != dropped)
                        for dropped in "+-")
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        (folder / self.file).write_text(text)


@dataclass
class NewFile:
    file: str
    text: str

    def run(self, folder):
        write_files(folder, {self.file: self.text})


def steps_in(page):
    text = page.read_text()
    for found in re.finditer(r"^```(console|sh|diff|c)\n(.*?)^```", text, re.S | re.M):
        kind, block = found.groups()
        if kind == "c":
            named = re.findall(r"Save this as `(\S+)`:\n\n$", text[:found.start()])
            yield from (NewFile(file, block) for file in named)
        elif kind == "diff":
            yield Patch(re.findall(r"`(\S+)`", text[:found.start()])[-1], block)
        elif kind == "sh":
            yield from map(Command, re.findall(r"^(?:build/)?recbench.*", block, re.M))
        else:
            shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
            for (line, output), (following, code) in zip(shown, shown[1:] + [("", "")]):
                if line != "echo $?":
                    yield Command(line, output, int(code) if following == "echo $?" else 0)


def words(text, figures):
    if not figures:
        text = re.sub(r"-?\b\d[\d,.]*( ([nµm]?s|[KM]?i?B)\b)?|\bequal\b", "#", text)
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


def has_the_baselines_toolchain():
    here = Recbench().document("list")["context"]
    usual = json.loads((ROOT / "results/baseline.json").read_text())["context"]
    return all(here[field] == usual[field] for field in TOOLCHAIN) and here["builds"] == usual["builds"]


def check_transcripts(page, folder, programs=BUILD):
    """`programs` holds recbench. Returns how many outputs it compared."""
    same_tools, compared = has_the_baselines_toolchain(), 0
    (folder / "build").symlink_to(programs)
    # The pages on plots start from stored results.
    for name in "latest", "reference":
        (folder / "results" / name).mkdir(parents=True)
        (folder / "results" / name / "results.json").symlink_to(REFERENCE / "results.json")
    for step in steps_in(page):
        printed = step.run(folder)
        if getattr(step, "output", None) is None:
            continue
        # Which tail calls survive and what is inlined, and so the words too, depend on the compiler.
        if not same_tools and re.search(r" (growth|asm|check) | -s gmp | -- ", step.line):
            warnings.warn(f"under this toolchain, only the exit code was checked: {step.line}")
            continue
        # A program's depth moves with the size of the environment.
        figures = " eval " in step.line or same_tools and not re.search(r" (time|check) | -- ", step.line)
        parts = words(step.output, figures).split("...\n")
        assert re.fullmatch("(.*\n)*".join(map(re.escape, parts)), words(printed, figures)), f"{step.line}\n{printed}"
        compared += 1
    return compared
