"""Running recbench and make, and writing small implementations for them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("RECBENCH_BUILD_DIR", "build")
SAMPLE = ROOT / "tests/fixtures/format-1.json"
COMPILER = "gcc" if shutil.which("gcc") else "clang"
O0, O2 = f"{COMPILER}-O0", f"{COMPILER}-O2"

# Without the variables of the make that runs the tests.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith(("MAKE", "MFLAGS", "GIT_")) and not name.endswith("_PATH")
               or name in ("LD_LIBRARY_PATH", "LIBRARY_PATH", "C_INCLUDE_PATH")}


def run(*command, code=0, env=None, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          env={**ENVIRONMENT, **(env or {})}, timeout=600,
                          **{"stdin": subprocess.DEVNULL, **options})
    assert code is None or done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done


class Program:
    def __init__(self, path):
        self.path = path

    def __call__(self, line, *more, **options):
        return run(self.path, *line.split(), *more, **options)

    def document(self, line, **options):
        return json.loads(self(line, "--json", **options).stdout)

    def records(self, line, **options):
        return self.document(line, **options)["results"]

    def one(self, line, **options):
        (record,) = self.records(line, **options)
        return record

    def by_strategy(self, line, **options):
        return {record["strategy"]: record for record in self.records(line, **options)}


def make(*arguments, cwd=ROOT, **options):
    return run("make", *arguments, cwd=cwd, **options)


def git(folder, *arguments):
    return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
               "-c", "commit.gpgsign=false", *arguments, cwd=folder).stdout


def commit_all(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "test")


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def copy_project(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(
        ".git", "build", "latest", "reference", "__pycache__"))
    return folder


def warm_build_folder(folder):
    """Starts from the harness's objects, which saves compiling them for every test."""
    shutil.copytree(BUILD / "harness", folder / "harness")
    shutil.copy2(BUILD / "harness.flags", folder)
    return folder


def build_outside(folder, files, *variables, builds=O2):
    write_files(folder / "impls", files)
    make(f"IMPLS={folder / 'impls'}", f"BUILD_DIR={warm_build_folder(folder / 'build')}",
         f"BUILDS={builds}", *variables)
    return Program(folder / "build/recbench")


def strategy(body, before="", fields=""):
    return f"""#include "impl.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
{before}
static void run(mpz_t result, unsigned long n) {{ {body} }}
IMPLEMENTATION(.run = run, {fields});
"""


IDENTITY = "mpz_set_ui(result, n);"


def identity_spec(fields=""):
    return f"""#include "impl.h"
FUNCTION(.reference = mpz_set_ui, {fields});
"""
