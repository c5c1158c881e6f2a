"""The check that `make lint` makes of the harness's includes enforces each of its rules."""

import pytest

from support import ROOT, run, write_files

CHECK = ROOT / "tests/check-includes.sh"


def test_a_cycle_fails(tmp_path):
    files = {"base/a.c": '#include "base/b.h"', "base/b.c": '#include "base/a.h"'}
    assert "loop" in run(CHECK, write_files(tmp_path, files), code=1).stderr


@pytest.mark.parametrize("file, header", [
    # The shared folders include neither tool, and only the shared folders below them.
    *((f"{shared}/a.c", f"{tool}/b.h") for shared in ("base", "results", "depth")
      for tool in ("benchmark", "program", "cli")),
    ("base/a.c", "results/b.h"),
    ("base/a.c", "depth/b.h"),
    ("results/gate/a.c", "depth/b.h"),
    # The tools include neither each other nor the commands.
    ("program/a.c", "benchmark/b.h"),
    ("program/tracer/a.c", "benchmark/job.h"),
    ("benchmark/a.c", "program/program.h"),
    ("benchmark/a.c", "cli/b.h"),
    ("program/explore/a.c", "cli/b.h"),
    # Each exception holds only for the headers that it names.
    ("benchmark/languages.c", "program/tracer/tracer.h"),
    ("benchmark/worker_backtrace.c", "program/program.h"),
    # A worker is a program of its own.
    ("cli/a.c", "benchmark/worker/run.h"),
    ("benchmark/a.c", "benchmark/worker/run.h"),
    ("benchmark/a.c", "impl.h"),
    ("benchmark/worker/a.c", "benchmark/catalog.h"),
    ("benchmark/worker/a.c", "results/record.h"),
    ("benchmark/worker/a.c", "depth/b.h"),
])
def test_a_forbidden_include_fails(tmp_path, file, header):
    harness = write_files(tmp_path, {file: f'#include "{header}"'})
    assert f"may not include {header}" in run(CHECK, harness, code=1).stderr


def test_only_the_json_folder_uses_jansson(tmp_path):
    files = {"results/json/a.c": "#include <jansson.h>", "results/gate/b.c": "#include <jansson.h>"}
    assert run(CHECK, write_files(tmp_path, files), code=1).stderr == "results/gate/b may not include jansson.h\n"


def test_the_two_exceptions_pass(tmp_path):
    files = {"benchmark/languages.c": '#include "program/program_query.h"',
             "benchmark/worker_backtrace.c": '#include "program/tracer/tracer.h"'}
    assert run(CHECK, write_files(tmp_path, files)).stderr == ""
