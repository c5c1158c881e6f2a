"""Usage: bench.py FOLDER [OPTION...]

`make bench`: runs `recbench bench` with the options, adds hyperfine's times, and draws the report.
What FOLDER holds stays whole until the new results and their report are complete.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hyperfine import require_hyperfine
from outside_view import add_outside_view
from report.command import require_matplotlib, run_command
from report.ownership import NotOurs, claim, require_free
from report.pictures import possible_names
from report.publish import publish
from report.results import BadResults, converted, load, recbench
from report.summary import print_summary

EXIT_FAULT_FOUND = 1


def require_replaceable_report(folder: Path) -> None:
    """Locks the folder, and fails if the new report would replace anything that is not recbench's.
    A bench takes minutes, so this is found out first."""
    claim(folder)
    listed = subprocess.run([recbench(), "list", "--json"], stdout=subprocess.PIPE)
    if listed.returncode:
        sys.exit(listed.returncode)
    functions = json.loads(listed.stdout)["context"]["functions"]
    require_free(folder, possible_names([function["name"] for function in functions]))
    earlier = folder / "results.json"
    try:
        if earlier.exists() and earlier.stat().st_size:
            converted(earlier)
    except BadResults as error:
        raise NotOurs(f"{error}. So it will not be replaced: move it, or choose another folder")


def draw(measured: Path, folder: Path) -> None:
    try:
        add_outside_view(measured)
    except subprocess.CalledProcessError as error:
        raise BadResults(f"hyperfine failed: {' '.join(error.stderr.split())}") from error
    except KeyError as error:
        raise BadResults(f"this hyperfine's export has no {error}; use 1.15 to 2.x") from error
    results = load(measured)
    publish(results, folder, measured)
    print_summary(results, folder)


def main() -> int:
    folder, options = Path(sys.argv[1]), sys.argv[2:]
    require_hyperfine()
    require_matplotlib()
    require_replaceable_report(folder)
    draft = Path(tempfile.mkdtemp(dir=folder, prefix="unpublished-"))
    measured = draft / "results.json"
    try:
        code = subprocess.run([recbench(), "bench", *options, "-o", draft],
                              stdout=subprocess.DEVNULL).returncode
        # A wrong value is still drawn, and then fails the goal.
        if measured.exists() and code in (0, EXIT_FAULT_FOUND):
            draw(measured, folder)
        return code
    finally:
        # publish moves the file away, so it is still here only if the report was not drawn.
        if measured.exists():
            print(f"The measurements are kept in {measured}. `make report RESULTS=` draws them.",
                  file=sys.stderr)
        else:
            shutil.rmtree(draft)


if __name__ == "__main__":
    sys.exit(run_command("make bench", main))
