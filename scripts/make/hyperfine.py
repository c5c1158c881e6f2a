"""Runs hyperfine on one command, and reads the times that it exports."""

import json
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from report.command import require_version

OLDEST_VERSION = (1, 15)


class Run(NamedTuple):
    seconds: float
    exit_code: int


def require_hyperfine() -> None:
    done = subprocess.run(["hyperfine", "--version"], capture_output=True, text=True, check=True)
    require_version("hyperfine", done.stdout.split()[1], OLDEST_VERSION)


def runs_in(export: dict[str, Any]) -> list[Run]:
    """hyperfine 1 and hyperfine 2 export different formats."""
    (result,) = export["results"]
    if export.get("schema_version", 1) == 1:
        return list(map(Run, result["times"], result["exit_codes"]))
    return [Run(run["time_wall_clock"]["value"], run["exit_code"])
            for run in result["measurements"]]


def time_command(command: list[str], runs: int, warm_ups: int = 0) -> list[Run]:
    """A run that fails is timed like any other, so the caller must check the exit codes."""
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "times.json")
        subprocess.run(["hyperfine", "--ignore-failure", "--shell=none", "--style=none",
                        f"--warmup={warm_ups}", f"--runs={runs}", f"--export-json={export}",
                        shlex.join(command)], check=True, capture_output=True, text=True)
        return runs_in(json.loads(export.read_bytes()))
